#include "timing/row.hpp"

#include <new>

namespace tw {
namespace {

Param columnParam(uint32_t column) { return {__builtin_bit_cast(double, uint64_t{0x7ff8} << 48 | column)}; }

}  // namespace

Row* Row::load(const double* words) {
  const auto& motion = *reinterpret_cast<const MotionWords*>(words);
  Program* program = Program::acquire(motion);
  if (!program) return nullptr;
  void* memory =
      allocate(sizeof(Row) + motion.nodes().size() * sizeof(Span<double>) + motion.params().size_bytes());
  Row* row = memory ? ::new (memory) Row : nullptr;
  if (row) row->program_.reset(program);
  program->release();
  if (!row) return nullptr;

  row->spreadStart = motion.spreadStart;
  Span<double>* span = row->spans();
  for (const NodeWords& node : motion.nodes()) {
    *span++ = {node.start, node.duration, node.duration + node.gap, node.total, node.repeat, node.natural};
    if (node.parent >= 0) continue;
    row->firstStart = min(row->firstStart, node.start);
    row->lastEnd = max(row->lastEnd, node.start + node.total);
  }
  Param* param = row->params();
  for (const double value : motion.params()) *param++ = {value};
  uint32_t column = 0;
  for (const double reader : motion.columnReaders())
    row->params()[static_cast<int32_t>(reader)] = columnParam(column++);
  return row;
}

}  // namespace tw
