// A stack of steps that blend toward goals: over one number, one colour, or a block of either.
#pragma once

#include "timing/stack.hpp"
#include "value/value_state.hpp"

namespace tw {

class ValueStack;

// What one call exchanges with web/value/value-output.ts.
struct ValueSlot {
  Handle<ValueStack> stack;
  double now;
  Lanes written;
  // Lane by lane, a number or linear red, green and blue. A block's come back as floats.
  double values[3 * kBlockLanes];
};

class ValueStack final : public Stack {
 public:
  static constexpr HandleKind<ValueStack> kKind{"Stack.Value"};

  enum Adoption { kOutOfMemory, kAdopted, kLeftAlone };

  // It starts at 0, or black. Null if memory runs out.
  static ValueStack* create(ValueKind kind);

  // Fills the slot as of its time. False if that is what was last shown.
  bool update(ValueSlot& slot);
  // Takes in what others have written to these lanes, as their plays say: mostly by a finished relative step
  // beneath the overlays.
  Adoption adopt(const double* values, Lanes among = ~Lanes{0});
  // Writes the number, or the red, green and blue, that one lane has after the first `count` layers, as last
  // latched. In explain.cpp.
  void valueAfter(size_t count, int lane, double* value) const;
  // Whether it may yet show this token.
  bool holds(double token) const;

  int offsetCount() const override { return min(layout_.components, 3); }
  void sample(size_t end, Lanes precise, LaneNumbers& state) const override;
  uint32_t subtractGoals(Layer& layer, std::span<LaneNumbers> states) const override;

 private:
  explicit ValueStack(ValueKind kind)
      : Stack(ValueLayout::of(kind).isBlock() ? kBlockLanes : 1),
        kind_(kind),
        layout_(ValueLayout::of(kind)) {}

  bool prepare(Layer& layer) override;
  void fold(size_t count) override;
  bool merge(size_t first, size_t end, Layer& summary) override;
  bool freeze(size_t index, const ChannelLanes& taken, Lanes whole, Layer& summary) override;
  void adoptDoneOverlays() override;
  void uncoverSummary(Layer& summary, int channel, Lanes lanes) override;

  // Applies the layers in [first, end), as last latched. An effect has one more component than a state.
  void evaluate(double* state, int components, size_t first, size_t end) const;
  void evaluateAll(ValueState& state) const;
  // Writes what the stack shows, and returns whether it differs from the last time.
  bool show(double* values);

  // Writes the effect of the layers in [first, end).
  void measure(double* effect, size_t first, size_t end) const;
  void applyEffect(const double* effect, double* state, int components) const;
  // Makes an effect leave these lanes alone.
  void clearEffect(double* effect, Lanes lanes) const;

  Lanes changedLanes(const double* values) const;
  // Unless it `mayHide` the steps under way, a change to or from a token is left alone.
  // `wanted` is the state beneath the top `above` layers.
  Adoption adoptState(const ValueState& wanted, size_t above, Lanes lanes, bool mayHide);
  // The same, for lanes whose change belongs beneath the layers from `end` on.
  Adoption adoptBeneath(size_t end, const ValueState& wanted, size_t above, Lanes lanes, bool mayHide);
  // Makes a lane show `wanted` where overlays hide what lies beneath, by shifting their goals.
  void shiftHidingOverlays(const ValueState& wanted, int lane);
  // The summary that takes outside changes at this index, made if need be. Null if memory runs out.
  Layer* outsideChanges(size_t index);

  const ValueKind kind_;
  const ValueLayout layout_;
  Buffer<double> rest_;
  // The bytes that `show` last wrote.
  Buffer<F4> shown_;
  // Others have written over those, and are to be overwritten in turn.
  bool overwritten_ = false;
};

}  // namespace tw
