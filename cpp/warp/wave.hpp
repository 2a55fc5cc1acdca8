#pragma once

#include "warp/warp_kernel.hpp"

namespace tw {

// A travelling sine wave, as one warp has it at one moment.
class Wave {
 public:
  enum class Axis { kAcross, kUp };

  Wave(const ActiveWarp& warp, double amplitude, double wavelength)
      : amplitude_(static_cast<float>(amplitude * warp.weight)),
        rate_(static_cast<float>(2 * warp.opening / wavelength)),
        angle_(warp.angle) {}

  // Adds to `to` the wave's height at the distances `along`, counted from `origin`, times `gain`.
  void add(F4* to, const F4* along, double origin, const F4* gain, int quads) const;
  // The same, where `along` is the batch's x or its y as the vertices came in.
  void addAlongAxis(const VertexBatch& batch, F4* to, const F4* along, Axis axis) const;
  // Sways x by a wave that runs along y, and y by one that runs along x, both as the vertices came in.
  void addCrosswise(const VertexBatch& batch, bool movesX, bool movesY) const;

 private:
  F4 phaseAt(double origin) const { return splat<F4>(angle_ - rate_ * origin); }

  float amplitude_;
  float rate_;  // half turns for each unit of distance
  double angle_;
};

}  // namespace tw
