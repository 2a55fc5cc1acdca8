#include "timing/row.hpp"

#include <new>

namespace tw {
namespace {

// Row::span reads them.
void writeTimes(const ProgramNode& node, const NodeWords& words, double* times) {
  times[0] = words.start;
  times[1] = words.duration;
  times[2] = words.natural;
  if (node.hasShortSpan()) return;
  times[3] = words.duration + words.gap;
  times[4] = words.total;
  times[5] = words.repeat;
}

}  // namespace

Row* Row::load(const double* words) {
  const auto& motion = *reinterpret_cast<const MotionWords*>(words);
  Program* program = Program::acquire(motion);
  if (!program) return nullptr;
  void* memory = allocate(sizeof(Row) + program->numberCount * sizeof(double));
  Row* row = memory ? ::new (memory) Row : nullptr;
  if (row) row->program_.reset(program);
  program->release();
  if (!row) return nullptr;

  row->spreadStart = motion.spreadStart;
  const ProgramNode* structure = program->nodes.data();
  for (const NodeWords& node : motion.nodes()) {
    writeTimes(*structure, node, &row->params()[structure->firstTime].value);
    ++structure;
    if (node.parent >= 0) continue;
    row->firstStart = min(row->firstStart, node.start);
    row->lastEnd = max(row->lastEnd, node.start + node.total);
  }
  Param* param = row->params();
  for (const double value : motion.params()) *param++ = {value};
  uint32_t column = 0;
  for (const double reader : motion.columnReaders())
    row->params()[static_cast<int32_t>(reader)] = Param::ofColumn(column++);
  if (Sections::addTo(*row)) return row;
  row->release();
  return nullptr;
}

}  // namespace tw
