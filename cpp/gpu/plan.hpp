// What a shader must do to show what one block's stack shows. web/gpu writes the shader from this, and gives
// it all the blocks whose plans have the same signature. The stacks stay as they are, so the core can take
// over at any time.
#pragma once

#include "timing/stack.hpp"

namespace tw {

// A MatrixBlock, or a ValueStack that holds a block of colours.
enum class BlockKind : uint8_t { kPoses, kColors };

// Why a block has no plan.
enum class Obstacle : uint8_t {
  kNone,
  kNoLayers,
  kSomeLanes,
  kTooLarge,
  kAccumulates,
  kLiveInputs,
  kOutsideIsBase,
  kShiftedGoals,
  kTooFine
};

// Where a node's time comes from.
enum class NodeTiming : uint8_t {
  // All instances have the same, so the core works out the progress.
  kShared,
  // From the frame, and the instance's own stagger and stretch.
  kSpread,
  // The same, for a node that repeats: its place in its cycle is found in fixed point, so it never drifts.
  kCycles,
  // From its group.
  kNested
};

// A field that ends in `At` is a place among the 32-bit words that each instance has, or -1.
struct PlanNode {
  NodeTiming timing;
  bool group, yoyo, absolute, inverted, pinned;
  Channels changes, reads, deferred;
  uint8_t keysAt;
  int32_t kernel;
  // The index after its subtree, among the plan's nodes.
  int32_t end;
  int32_t paramCount;
  // Its place in its cycle, in 2^-32 cycles. With a stretch, its rate follows: the whole of those units in a
  // millisecond, and the rest as a float.
  int32_t cycleAt;
  // See Anchor: the start, and if the layer `bends`, the knee and its progress.
  int32_t anchorAt;
  const Param* params;
  const Node* ease;
  Span<double> span;
};

struct PlanLayer {
  // 0 for a summary, which has no nodes.
  double trackId;
  // Whole milliseconds that are taken off the time before it is multiplied by a stretched rate.
  double epoch;
  // A chase's: see SpringPath.
  double decay, beat;
  bool overdamped, bends;
  Channels changes, reads, muted, ceded;
  int32_t firstNode, endNode;
  // Whole milliseconds as an integer, and the rest as a float.
  int32_t leadAt;
  // One over the stretch.
  int32_t rateAt;
  int32_t columnsAt, columnCount;
  // A chase's end, and the response left there; then an offset and a velocity for each vector that it
  // changes.
  int32_t offsetsAt;
  // A summary's effect, for the channels that it changes.
  int32_t effectAt;
  Layer* layer;
};

// All that changes from frame to frame, for a layer or a node. The shader reads it as a uvec4.
union FrameEntry {
  struct {
    float weight, time;
  } layer;
  struct {
    float progress;
    uint32_t waits;
  } shared;
  struct {
    // The time, since the node's start unless it is stretched.
    int32_t whole;
    float rest;
    // For kCycles: the place in the cycle. With a stretch: the time since the epoch, split likewise.
    uint32_t cycle;
    float cycleRest;
  } spread;
};

struct BlockPlan {
  static constexpr int kMostLayers = 16, kMostNodes = 96;

  // `stack` is of that kind.
  void make(const Stack& stack, BlockKind kind, double now);

  // Equal for blocks that one shader can compute with the same uniforms.
  double signature;
  Obstacle obstacle;
  bool sheared, anchored;
  // The first so many lanes of the block are driven, by all its layers.
  int32_t laneCount;
  int32_t layerCount, nodeCount;
  // Of each instance, beginning with its rest state. It is a multiple of four.
  int32_t wordCount;
  // Those of the layers, and then those of the nodes.
  FrameEntry frame[kMostLayers + kMostNodes];
  PlanLayer layers[kMostLayers];
  PlanNode nodes[kMostNodes];
};

// Writes the words of each lane in turn. False if memory runs out.
bool packInstances(const BlockPlan& plan, const Stack& stack, BlockKind kind, double now, uint32_t* words);

// The fraction of a number of cycles, in units of 2^-32.
inline uint32_t cycleUnits(double cycles) {
  return static_cast<uint32_t>(static_cast<uint64_t>((cycles - floor(cycles)) * 0x1p32));
}

// A yoyo's cycle is two runs, and other nodes are treated alike.
inline double cycleOf(const Span<double>& span) { return 2 * span.period; }

// The vectors of a chase's offsets that these channels have, as bits.
uint32_t offsetVectors(BlockKind kind, Channels changes);

}  // namespace tw
