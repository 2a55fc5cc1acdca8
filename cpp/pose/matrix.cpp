#include "pose/matrix.hpp"

namespace tw {
namespace {

using Vector = Vec3<double>;

Vector columnOf(const double* matrix, int column) {
  return {matrix[4 * column], matrix[4 * column + 1], matrix[4 * column + 2]};
}

// Gram-Schmidt, in which a column that is zero, or depends on the others, gives way to the main axes.
Quat<double> orientationOf(const Vector columns[3]) {
  Vector axes[3];
  int found[2];
  int count = 0;
  for (int attempt = 0; count < 2; ++attempt) {
    const int slot = attempt % 3;
    if (count && slot == found[0]) continue;
    Vector candidate = columns[slot];
    if (attempt >= 3) {
      candidate = {};
      candidate[(slot + attempt / 3 - 1) % 3] = 1;
    }
    const double before = dot(candidate, candidate);
    if (count) candidate = candidate - axes[found[0]] * dot(candidate, axes[found[0]]);
    const double after = dot(candidate, candidate);
    if (!(after > 1e-12 * before && after > 1e-300 && after < kInfinity)) continue;
    axes[slot] = candidate * (1 / sqrt(after));
    found[count++] = slot;
  }
  const int last = 3 - found[0] - found[1];
  axes[last] = cross(axes[(last + 1) % 3], axes[(last + 2) % 3]);
  if (last == 2 && dot(axes[2], columns[2]) < 0) {
    axes[0] = -axes[0];
    axes[2] = -axes[2];
  }
  return rotationTo(axes);
}

// Sets the scale and shear that go with the state's orientation. False if a column is square to its axis.
bool fitScaleAndShear(const Vector columns[3], double noise, State& state) {
  const Quat<double> undo = inverse(state.pose.orientation);
  bool fits = true;
  for (int column = 0; column < 3; ++column) {
    const Vector local = rotated(undo, columns[column]);
    const double scale = local[column];
    state.pose.scale[column] = scale;
    fits &= scale * scale >= 1e-10 * dot(local, local);
    for (int row = 0; row < 3; ++row) {
      if (row == column) continue;
      const double entry = scale == 0 ? 0 : local[row] / scale;
      const int index = 2 * row + (column > row ? column - 1 : column);
      state.shear.entries[index] = abs(entry) > noise ? entry : 0;
    }
  }
  return fits;
}

}  // namespace

void composeMatrix(const State& state, double* matrix) {
  Vector columns[4];
  rotationColumns(state.pose.orientation, columns);
  shearColumns(state.shear, columns);
  columns[3] = state.pose.position;
  for (int column = 0; column < 4; ++column) {
    const double scale = column < 3 ? state.pose.scale[column] : 1;
    for (int row = 0; row < 3; ++row) *matrix++ = columns[column][row] * scale;
    *matrix++ = column == 3 ? 1 : 0;
  }
}

bool isAffine(const double* matrix) {
  for (int entry = 0; entry < 16; ++entry) {
    if (!__builtin_isfinite(matrix[entry])) return false;
  }
  // Inverting or multiplying affine matrices can leave rounding in the last row.
  return abs(matrix[3]) + abs(matrix[7]) + abs(matrix[11]) + abs(matrix[15] - 1) < 1e-6;
}

State decomposeMatrix(const double* matrix, double noise) {
  const Vector columns[3] = {columnOf(matrix, 0), columnOf(matrix, 1), columnOf(matrix, 2)};
  State state;
  state.pose.position = columnOf(matrix, 3);
  state.pose.orientation = orientationOf(columns);
  // A flattening shear has no upright form, but nearly any other orientation will do for it.
  for (int tries = 0; !fitScaleAndShear(columns, noise, state) && tries < 4; ++tries) {
    state.pose.orientation = normalizedOrIdentity(state.pose.orientation * Quat<double>{0.2, 0.3, 0.1, 0.9});
  }
  return state;
}

}  // namespace tw
