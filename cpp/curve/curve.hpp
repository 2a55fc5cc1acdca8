// An easing curve that animations share.
#pragma once

#include "base/shared.hpp"
#include "curve/node.hpp"

namespace tw {

class Curve : public Shared {
 public:
  static constexpr HandleKind<Curve> kKind{"Curve"};

  // Copies `size` doubles of nodes. Null if memory ran out.
  static Curve* create(const double* nodes, size_t size);

  // t is in [0, 1].
  double at(double t) const { return nodeValue(root(), t); }

  // Eases in place. `count` is a multiple of 4 and at most 64; `values` are 16-byte aligned and in [0, 1].
  void apply(float* values, int count) const { applyLanes(root(), reinterpret_cast<F4*>(values), count / 4); }
  void apply(D2* pairs, int count) const { applyPairs(root(), pairs, count); }

  const Node& root() const { return *reinterpret_cast<const Node*>(nodes_.data()); }

 private:
  Buffer<double> nodes_;
};

}  // namespace tw
