#include "timing/row.hpp"

#include <new>

namespace tw {
namespace {

// Returns them as params.
const Param* markColumns(const MotionWords& motion, double* words) {
  auto* params = reinterpret_cast<Param*>(words + (motion.params().data() - words));
  uint32_t column = 0;
  for (const double reader : motion.columnReaders())
    params[static_cast<int32_t>(reader)] = Param::ofColumn(column++);
  return params;
}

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

void writeTimes(const Program& program, const MotionWords& motion, double* times) {
  const NodeWords* words = motion.nodes().data();
  for (const ProgramNode& node : program.nodes) writeTimes(node, *words++, times + node.firstTime);
}

// By their bits, which tell columns apart, and 0 from -0.
bool sameNumbers(const void* a, const void* b, uint32_t count) {
  for (size_t at = 0; at < count * sizeof(double); at += sizeof(double)) {
    if (load<uint64_t>(static_cast<const char*>(a) + at) != load<uint64_t>(static_cast<const char*>(b) + at))
      return false;
  }
  return true;
}

bool sharesTimes(const Program& program, const MotionWords& motion) {
  const NodeWords* words = motion.nodes().data();
  for (const ProgramNode& node : program.nodes) {
    double times[kFullSpanTimes];
    writeTimes(node, *words++, times);
    const uint32_t count = node.hasShortSpan() ? kShortSpanTimes : kFullSpanTimes;
    if (!sameNumbers(times, &program.firstTimes[node.firstTime], count)) return false;
  }
  return true;
}

// A node without params shares none, since the program's list may then be null.
bool sharesParams(const Program& program, const ProgramNode& node, const Param* params) {
  return node.paramCount &&
         sameNumbers(params + node.firstParam, program.firstParams.data() + node.firstParam, node.paramCount);
}

// Gives these numbers to a program that has none yet. False if memory runs out.
bool keepIfFirst(Program& program, const MotionWords& motion, const Param* params) {
  if (program.firstTimes.size()) return true;
  if (!program.firstParams.assign(params, program.paramCount) ||
      !program.firstTimes.resize(program.timeCount))
    return false;
  writeTimes(program, motion, program.firstTimes.data());
  return true;
}

}  // namespace

Row* Row::create(Program& program, const MotionWords& motion, const Param* params) {
  const bool ownsTimes = !sharesTimes(program, motion);
  const size_t listWords = (program.nodes.size() * sizeof(Param*) + sizeof(double) - 1) / sizeof(double);
  size_t words = listWords + (ownsTimes ? program.timeCount : 0);
  for (const ProgramNode& node : program.nodes) {
    if (!sharesParams(program, node, params)) words += node.paramCount;
  }
  const size_t bytes = sizeof(Row) + words * sizeof(double);
  void* memory = allocate(bytes);
  if (!memory) return nullptr;
  Row* row = ::new (memory) Row;
  row->bytes_ = bytes;
  row->program_.reset(&program);

  const Param** list = row->paramLists();
  Param* own = reinterpret_cast<Param*>(list) + listWords;
  for (const ProgramNode& node : program.nodes) {
    const bool shared = sharesParams(program, node, params);
    *list++ = shared ? program.firstParams.data() + node.firstParam : own;
    for (uint32_t at = 0; !shared && at < node.paramCount; ++at) *own++ = params[node.firstParam + at];
  }
  auto* ownTimes = reinterpret_cast<double*>(own);
  if (ownsTimes) writeTimes(program, motion, ownTimes);
  row->times_ = ownsTimes ? ownTimes : program.firstTimes.data();
  return row;
}

Row* Row::load(double* words) {
  const auto& motion = *reinterpret_cast<const MotionWords*>(words);
  Program* program = Program::acquire(motion);
  if (!program) return nullptr;
  const Param* params = markColumns(motion, words);
  Row* row = keepIfFirst(*program, motion, params) ? create(*program, motion, params) : nullptr;
  program->release();
  if (!row) return nullptr;

  row->spreadStart = motion.spreadStart;
  for (const NodeWords& node : motion.nodes()) {
    if (node.parent >= 0) continue;
    row->firstStart = min(row->firstStart, node.start);
    row->lastEnd = max(row->lastEnd, node.start + node.total);
  }
  if (Sections::addTo(*row)) return row;
  row->release();
  return nullptr;
}

bool Row::allowReplacing() {
  if (!replaced_) replaced_ = static_cast<Param*>(allocate(program_->paramCount, sizeof(Param)));
  return replaced_ != nullptr;
}

void Row::replaceParams(const double* params) {
  for (uint32_t at = 0; at < program_->paramCount; ++at) replaced_[at] = {params[at]};
  const Param** list = paramLists();
  for (const ProgramNode& node : program_->nodes) *list++ = replaced_ + node.firstParam;
}

}  // namespace tw
