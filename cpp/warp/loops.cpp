#include "warp/loops.hpp"

#include "math/trig.hpp"
#include "warp/lattice.hpp"

namespace tw {
namespace {

// `sinPi`, with a quicker sign: adding 1.5 * 2^23 leaves a whole number's parity in its lowest bit.
TW_INLINE F4 quickSinPi(F4 angle) {
  const F4 whole = nearest(angle);
  const U4 sign = __builtin_bit_cast(U4, whole + 12582912.0F) << 31;
  return sinPiNearZero(__builtin_bit_cast(F4, __builtin_bit_cast(U4, angle - whole) ^ sign));
}

[[gnu::noinline]] F4 sinesOf(F4 angle) { return quickSinPi(angle); }

struct Wave {
  F4 amplitude, rate, phase;
};

TW_INLINE Wave waveOf(const ActiveWarp& warp, double origin) {
  const F4 rate = splat<F4>(2 * warp.opening / warp[1]);
  return {splat<F4>(warp[0] * warp.weight), rate, splat<F4>(warp.angle - rate[0] * origin)};
}

}  // namespace

double sineOf(double halfTurns) { return sinesOf(splat<F4>(halfTurns))[0]; }

[[gnu::noinline]] void sinesAndCosines(const F4* angles, int quads, F4* sines, F4* cosines) {
  for (int quad = 0; quad < quads; ++quad) {
    const F4 ofHalf = sinesOf(angles[quad] / 2);
    sines[quad] = sinesOf(angles[quad]);
    cosines[quad] = 1 - 2 * ofHalf * ofHalf;
  }
}

[[gnu::noinline]] void addWave(const ActiveWarp& warp, F4* to, const F4* along, double origin, const F4* gain,
                               int quads) {
  const auto [amplitude, rate, phase] = waveOf(warp, origin);
  for (int quad = 0; quad < quads; ++quad) {
    to[quad] += quickSinPi(along[quad] * rate + phase) * (gain[quad] * amplitude);
  }
}

[[gnu::noinline]] void addAxisWave(const ActiveWarp& warp, const VertexBatch& batch, F4* to, const F4* along,
                                   Way way) {
  const double origin = way == kAcross ? batch.extent.left : batch.extent.bottom;
  const F4* gain = batch.gain;
  const int quads = batch.quads;
  if (!batch.isLattice) return addWave(warp, to, along, origin, gain, quads);
  const Wave wave = waveOf(warp, origin);
  // A lattice needs one sine a column, or one a row. Its batches come in order, and the first holds a row.
  static F4 byColumn[kBatchQuads];
  for (int quad = 0; way == kAcross && !batch.first && quad < quads; ++quad)
    byColumn[quad] = sinesOf(along[quad] * wave.rate + wave.phase);
  F4 sines[kBatchQuads + 1];
  auto* lanes = reinterpret_cast<float*>(sines);
  eachStretch(batch.extent, batch.first, quads, [&](int at, int end, int /*row*/, int column) {
    if (way == kAcross) {
      __builtin_memcpy(lanes + at, reinterpret_cast<float*>(byColumn) + column, (end - at) * sizeof(float));
      return;
    }
    const F4 sine = sinesOf(reinterpret_cast<const float*>(along)[at] * wave.rate + wave.phase);
    for (; at < end; at += 4) store(lanes + at, sine);
  });
  for (int quad = 0; quad < quads; ++quad) to[quad] += sines[quad] * (gain[quad] * wave.amplitude);
}

[[gnu::noinline]] void addCrossWaves(const ActiveWarp& warp, const VertexBatch& batch, bool movesX,
                                     bool movesY) {
  F4 incomingX[kBatchQuads];
  __builtin_memcpy(incomingX, batch.x, batch.quads * sizeof(F4));
  if (movesX) addAxisWave(warp, batch, batch.x, batch.y, kUp);
  if (movesY) addAxisWave(warp, batch, batch.y, incomingX, kAcross);
}

[[gnu::noinline]] void measureDistances(const ActiveWarp& warp, const VertexBatch& batch, F4* distances) {
  const F4 centerX = splat<F4>(batch.extent.left + warp.centerX);
  const F4 centerY = splat<F4>(batch.extent.bottom + warp.centerY);
  const F4 *x = batch.x, *y = batch.y;
  for (int quad = 0, quads = batch.quads; quad < quads; ++quad) {
    const F4 across = x[quad] - centerX;
    const F4 up = y[quad] - centerY;
    distances[quad] = sqrt(across * across + up * up);
  }
}

[[gnu::noinline]] void turn(F4* u, F4* v, int quads, double halfTurns, float aboutU, float aboutV) {
  const F4 sine = splat<F4>(sineOf(halfTurns));
  // A half turn is exact, so that any number of flips cannot drift.
  const F4 cosine = splat<F4>(halfTurns == 1 ? -1 : sineOf(halfTurns + 0.5));
  for (int quad = 0; quad < quads; ++quad) {
    const F4 fromU = u[quad] - aboutU;
    const F4 fromV = v[quad] - aboutV;
    u[quad] = fromU * cosine - fromV * sine + aboutU;
    v[quad] = fromV * cosine + fromU * sine + aboutV;
  }
}

}  // namespace tw
