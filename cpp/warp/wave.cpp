#include "warp/wave.hpp"

#include "warp/lattice.hpp"
#include "warp/sine.hpp"

namespace tw {
namespace {

// On a lattice, a wave that runs across needs only one sine for each column.
void sinesByColumn(const VertexBatch& batch, const F4* x, F4 rate, F4 phase, float* sines) {
  // A lattice's batches come in order, and the first holds a whole row.
  static F4 firstRow[kBatchQuads];
  if (batch.first == 0) {
    for (int quad = 0; quad < batch.quads; ++quad) firstRow[quad] = quickSinPi(x[quad] * rate + phase);
  }
  eachStretch(batch.extent, batch.first, batch.quads, [&](int at, int end, int /*row*/, int column) {
    __builtin_memcpy(sines + at, reinterpret_cast<float*>(firstRow) + column, (end - at) * sizeof(float));
  });
}

// A wave that runs up needs only one for each row. It may write three floats past the batch's end.
void sinesByRow(const VertexBatch& batch, const F4* y, F4 rate, F4 phase, float* sines) {
  eachStretch(batch.extent, batch.first, batch.quads, [&](int at, int end, int /*row*/, int /*column*/) {
    const F4 sine = quickSinPi(reinterpret_cast<const float*>(y)[at] * rate + phase);
    for (; at < end; at += 4) store(sines + at, sine);
  });
}

}  // namespace

void Wave::add(F4* to, const F4* along, double origin, const F4* gain, int quads) const {
  const F4 amplitude = splat<F4>(amplitude_);
  const F4 rate = splat<F4>(rate_);
  const F4 phase = phaseAt(origin);
  for (int quad = 0; quad < quads; ++quad) {
    to[quad] += quickSinPi(along[quad] * rate + phase) * (gain[quad] * amplitude);
  }
}

void Wave::addAlongAxis(const VertexBatch& batch, F4* to, const F4* along, Axis axis) const {
  const double origin = axis == Axis::kAcross ? batch.extent.left : batch.extent.bottom;
  const F4* gain = batch.gain;
  const int quads = batch.quads;
  if (!batch.isLattice) return add(to, along, origin, gain, quads);
  F4 sines[kBatchQuads + 1];
  const auto findSines = axis == Axis::kAcross ? sinesByColumn : sinesByRow;
  findSines(batch, along, splat<F4>(rate_), phaseAt(origin), reinterpret_cast<float*>(sines));
  const F4 amplitude = splat<F4>(amplitude_);
  for (int quad = 0; quad < quads; ++quad) to[quad] += sines[quad] * (gain[quad] * amplitude);
}

void Wave::addCrosswise(const VertexBatch& batch, bool movesX, bool movesY) const {
  F4 incomingX[kBatchQuads];
  __builtin_memcpy(incomingX, batch.x, batch.quads * sizeof(F4));
  if (movesX) addAlongAxis(batch, batch.x, batch.y, Axis::kUp);
  if (movesY) addAlongAxis(batch, batch.y, incomingX, Axis::kAcross);
}

}  // namespace tw
