#include "timing/program.hpp"

namespace tw {
namespace {

// The programs that are alive, by a hash of their structure. Sharing only saves work, so of two that collide
// the later one simply takes the place. A program leaves when its last row has gone.
constexpr int kCacheBits = 10;
Program* cache[1 << kCacheBits];

int32_t whole(double word) { return static_cast<int32_t>(word); }

ProgramNode readNode(const NodeWords& words) {
  const int32_t flags = whole(words.flags);
  const bool yoyo = flags & kYoyo;
  return {
      .ease = words.curve != 0 ? resolve(Handle<Curve>{words.curve}) : nullptr,
      .end = static_cast<uint32_t>(whole(words.end)),
      .parent = whole(words.parent),
      .firstTime = 0,
      .firstParam = 0,
      .paramCount = static_cast<uint32_t>(whole(words.paramCount)),
      .kernelId = static_cast<KernelId>(whole(words.kernel)),
      .changes = static_cast<Channels>(whole(words.changes)),
      .reads = static_cast<Channels>(whole(words.reads)),
      .deferred = static_cast<Channels>(whole(words.deferred)),
      .keysAt = static_cast<uint8_t>(whole(words.keysAt)),
      .group = (flags & kGroup) != 0,
      .yoyo = yoyo,
      .accumulate = (flags & kAccumulate) != 0,
      .goal = (flags & kGoal) != 0,
      .absolute = (flags & (kGoal | kInverted)) == kGoal,
      .inverted = (flags & kInverted) != 0,
      .jumps = (flags & kJumps) != 0,
      .pinned = (flags & kPinned) != 0,
      .plainRun = words.repeat == 0 && words.total == words.duration && 1 / words.duration < kInfinity,
      .endlessYoyo = yoyo && words.repeat == kInfinity && words.total == kInfinity && words.gap == 0,
  };
}

// A group's channels follow from its steps', and where a node's numbers lie from the nodes before it.
bool sameStructure(const ProgramNode& a, const ProgramNode& b) {
  return a.ease == b.ease && a.kernelId == b.kernelId && a.end == b.end && a.parent == b.parent &&
         a.paramCount == b.paramCount && a.group == b.group && a.yoyo == b.yoyo &&
         a.accumulate == b.accumulate && a.goal == b.goal && a.inverted == b.inverted && a.jumps == b.jumps &&
         a.pinned == b.pinned && a.deferred == b.deferred && a.keysAt == b.keysAt &&
         a.plainRun == b.plainRun && a.endlessYoyo == b.endlessYoyo &&
         (a.group || (a.changes == b.changes && a.reads == b.reads));
}

uint32_t cacheIndexOf(const MotionWords& motion) {
  uint64_t hash = 0;
  const auto mix = [&](double word) {
    hash = (hash ^ hash >> 32 ^ __builtin_bit_cast(uint64_t, word)) * 0x9e3779b97f4a7c15;
  };
  mix(motion.columnCount);
  mix(motion.spreadIndex);
  for (const NodeWords& node : motion.nodes()) {
    for (const double word : {node.curve, node.kernel, node.paramCount, node.end, node.changes, node.reads,
                              node.deferred, node.flags})
      mix(word);
    mix((node.repeat == 0) + 2 * (node.duration == 0) + 4 * (node.total == kInfinity && node.gap == 0));
  }
  return hash >> (64 - kCacheBits);
}

}  // namespace

Program* Program::acquire(const MotionWords& motion) {
  const uint32_t index = cacheIndexOf(motion);
  Program* program = cache[index];
  if (program && program->describes(motion)) {
    program->retain();
    return program;
  }
  program = create(motion);
  if (!program) return nullptr;
  program->cacheIndex_ = index;
  return cache[index] = program;
}

Program::~Program() {
  if (cache[cacheIndex_] == this) cache[cacheIndex_] = nullptr;
  for (const ProgramNode& node : nodes) {
    if (node.ease) node.ease->release();
  }
}

Program* Program::create(const MotionWords& motion) {
  auto* program = new Program;
  if (!program) return nullptr;
  if (!program->nodes.resize(motion.nodes().size())) {
    program->release();
    return nullptr;
  }
  program->spreadIndex = whole(motion.spreadIndex);
  program->columnCount = whole(motion.columnCount);
  ProgramNode* node = program->nodes.data();
  for (const NodeWords& words : motion.nodes()) {
    *node = readNode(words);
    node->firstParam = program->paramCount;
    node->firstTime = program->timeCount;
    program->timeCount += node->hasShortSpan() ? kShortSpanTimes : kFullSpanTimes;
    if (node->ease) node->ease->retain();
    program->paramCount += node++->paramCount;
  }
  program->summarize();
  return program;
}

bool Program::describes(const MotionWords& motion) const {
  if (motion.nodes().size() != nodes.size() || motion.spreadIndex != spreadIndex ||
      motion.columnCount != columnCount)
    return false;
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (!sameStructure(nodes[index], readNode(motion.nodes()[index]))) return false;
  }
  return true;
}

void Program::summarize() {
  for (size_t index = nodes.size(); index-- > 0;) {
    const ProgramNode& node = nodes[index];
    changes |= node.changes;
    reads |= node.reads;
    deferred |= node.deferred;
    hasGroups |= node.group;
    hasGoals |= node.goal;
    accumulates |= node.accumulate;
    if (node.absolute) absolute |= node.changes;
    hasRelative |= !node.group && !node.absolute;
    if (node.parent < 0) continue;
    nodes[node.parent].changes |= node.changes;
    nodes[node.parent].reads |= node.reads;
  }
}

}  // namespace tw
