#include "timing/program.hpp"

namespace tw {
namespace {

// The layout that web/timeline/program.ts writes: a header, the nodes, the params, and for each column the
// index of the param that reads it.
struct Header {
  double nodeCount, paramCount, columnCount, spreadIndex, spreadStart;
};

struct NodeWords {
  double start, duration, gap, total, repeat, natural, curve, kernel, paramCount, end, parent, changes, reads;
  double flags;
};

enum Flag { kGroup = 1, kYoyo = 2, kAccumulate = 4, kAbsolute = 8 };

void readNode(const NodeWords& words, TimeNode& node) {
  node.start = words.start;
  node.duration = words.duration;
  node.period = words.duration + words.gap;
  node.total = words.total;
  node.repeat = words.repeat;
  node.natural = words.natural;
  node.ease = resolve<Curve>(words.curve);
  if (node.ease) node.ease->retain();
  node.kernelId = static_cast<int32_t>(words.kernel);
  node.kernel = Kernel::find(node.kernelId);
  node.paramCount = static_cast<int32_t>(words.paramCount);
  node.end = static_cast<int32_t>(words.end);
  node.parent = static_cast<int32_t>(words.parent);
  node.memo = -1;
  node.changes = static_cast<int32_t>(words.changes);
  node.reads = static_cast<int32_t>(words.reads);
  const auto flags = static_cast<int32_t>(words.flags);
  node.group = flags & kGroup;
  node.yoyo = flags & kYoyo;
  node.accumulate = flags & kAccumulate;
  node.absolute = flags & kAbsolute;
  node.classify();
}

void summarize(Program& program) {
  for (size_t index = program.nodes.size(); index-- > 0;) {
    const TimeNode& node = program.nodes[index];
    program.changes |= node.changes;
    program.reads |= node.reads;
    program.hasGroups |= node.group;
    program.accumulates |= node.accumulate;
    if (node.absolute) program.absolute |= node.changes;
    program.hasRelative |= !node.group && !node.absolute;
    if (node.parent >= 0) {
      program.nodes[node.parent].changes |= node.changes;
      program.nodes[node.parent].reads |= node.reads;
    } else {
      program.firstStart = min(program.firstStart, node.start);
      program.lastEnd = max(program.lastEnd, node.start + node.total);
    }
  }
}

}  // namespace

Program* Program::load(const double* words) {
  const auto& header = *reinterpret_cast<const Header*>(words);
  const auto* nodeWords = reinterpret_cast<const NodeWords*>(&header + 1);
  const auto nodeCount = static_cast<int32_t>(header.nodeCount);
  const auto paramCount = static_cast<int32_t>(header.paramCount);
  const auto* paramWords = reinterpret_cast<const Param*>(nodeWords + nodeCount);

  auto* program = new Program;
  if (!program) return nullptr;
  if (!program->nodes.resize(nodeCount) || !program->params.assign(paramWords, paramCount)) {
    program->release();
    return nullptr;
  }
  program->spreadIndex = static_cast<int32_t>(header.spreadIndex);
  program->spreadStart = header.spreadStart;
  program->columnCount = static_cast<int32_t>(header.columnCount);
  for (uint32_t column = 0; column < program->columnCount; ++column) {
    const auto reader = static_cast<int32_t>(paramWords[paramCount + column].value);
    program->params[reader].value = __builtin_bit_cast(double, uint64_t{0x7ff8} << 48 | column);
  }
  Param* params = program->params.data();
  for (TimeNode& node : program->nodes) {
    readNode(*nodeWords++, node);
    node.params = params;
    params += node.paramCount;
  }
  summarize(*program);
  return program;
}

Program::~Program() {
  for (const TimeNode& node : nodes) {
    if (node.ease) node.ease->release();
  }
}

}  // namespace tw
