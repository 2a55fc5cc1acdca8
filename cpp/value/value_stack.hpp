// A stack of steps that blend toward goals: over one number, one colour, or a block of instances' colours.
//
// A state is a few rows of doubles, with a column for each lane, and is computed two lanes at a time. Held at
// one time, any chain of steps is v * kept + offset. Running it on zeros, with an extra row that starts at 1
// and whose goal is always 0, gives both: that is how layers are merged, and overlays undone.
#pragma once

#include "timing/stack.hpp"

namespace tw {

// From here up a number is a token, standing for a value that only JavaScript knows. Tokens never mix.
constexpr double kLeastToken = 0x1p900;

class ValueStack;

// What crosses the boundary, as web/value/cell.ts lays it out.
struct ValueSlot {
  Handle<ValueStack> stack;
  double now;
  Lanes written;
  // Lane by lane, a number or linear red, green and blue. A block's colours are drawn as floats.
  double values[3 * kBlockLanes];
};

class ValueStack final : public Stack {
 public:
  static constexpr HandleKind<ValueStack> kKind{"Stack.Value"};

  // Each is its number of rows. A colour is three cone roots (see math/oklab.hpp). A lone one also carries
  // what the way back from those gets wrong, so that it ends on its goal to the last bit of a double.
  enum Kind { kNumber = 1, kColorBlock = 3, kColor = 6 };
  enum Adoption { kOutOfMemory, kAdopted, kLeftAlone };

  // It starts at 0, or black. Null if memory runs out.
  static ValueStack* create(Kind kind);

  // Fills the slot as of its time. False if that is what was last drawn.
  bool update(ValueSlot& slot);
  // Shows `values` from now on, by a finished relative step beneath the overlays.
  Adoption adopt(const double* values);
  // Whether it may yet show this token.
  bool holds(double token) const;

 private:
  class LayerWalk;
  struct Rows {
    alignas(16) double at[(kColorBlock + 1) * kBlockLanes];
  };

  explicit ValueStack(Kind kind)
      : Stack(kind == kColorBlock ? kBlockLanes : 1), rows_(kind), stride_(max(width_, 2)) {}

  bool prepare(Layer& layer) override;
  void fold(size_t count) override;
  bool merge(size_t first, size_t end, Layer& summary) override;
  void adoptDoneOverlays() override;
  void uncoverSummary(Layer& summary, int channel, Lanes lanes) override;

  // Applies the layers in [first, end), as last latched, to the first `rows` rows.
  void evaluate(double* state, int rows, size_t first, size_t end) const;
  void evaluateAll(Rows& state) const;
  // The offsets of those layers, and in the extra row what they keep.
  void measure(double* effect, size_t first, size_t end) const;
  Adoption adoptState(const Rows& wanted, Lanes lanes, bool insist);
  // The same, for lanes whose change belongs beneath the layers from `end` on.
  Adoption adoptBeneath(size_t end, const Rows& wanted, Lanes lanes, bool insist);
  // Writes one lane's value down a column of rows that lie `stride` apart.
  void encode(const double* value, double* column, int stride) const;
  // Writes what the stack shows, and returns whether it differs from the last time.
  bool show(double* values);

  int size() const { return rows_ * stride_; }
  // What was last shown follows the rest state.
  float* shown() const { return reinterpret_cast<float*>(rest_.data() + size()); }
  int shownQuads() const { return width_ > 1 ? 3 * kBlockLanes / 4 : 2; }

  const int rows_, stride_;
  Buffer<double> rest_;
};

}  // namespace tw
