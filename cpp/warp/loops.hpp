// The pieces that kernels are made of. Each is compiled once, for the download's sake.
#pragma once

#include "warp/warp_kernel.hpp"

namespace tw {

// The sine of an angle in half turns, for what is the same throughout a batch.
double sineOf(double halfTurns);

// Of angles in half turns. The cosine of 0 is exactly 1.
void sinesAndCosines(const F4* angles, int quads, F4* sines, F4* cosines);

// to += a * gain * sin(theta + c * kappa * (along - origin)), where the warp's first two arguments are the
// amplitude and the wavelength.
void addWave(const ActiveWarp& warp, F4* to, const F4* along, double origin, const F4* gain, int quads);

// The same, where `along` is the batch's x or its y as the vertices came in.
enum Way { kAcross, kUp };
void addAxisWave(const ActiveWarp& warp, const VertexBatch& batch, F4* to, const F4* along, Way way);

// Sways x by a wave that runs along y, and y by one along x, both as the vertices came in.
void addCrossWaves(const ActiveWarp& warp, const VertexBatch& batch, bool movesX, bool movesY);

// Each vertex's distance from the warp's centre, in the plane.
void measureDistances(const ActiveWarp& warp, const VertexBatch& batch, F4* distances);

// Turns the points (u, v) about (aboutU, aboutV), from u toward v.
void turn(F4* u, F4* v, int quads, double halfTurns, float aboutU, float aboutV);

}  // namespace tw
