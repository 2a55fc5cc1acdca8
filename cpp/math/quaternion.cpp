#include "math/quaternion.hpp"

namespace tw {

Quat<double> rotationTo(const Vec3<double> axes[3]) {
  const Vec3<double> x = axes[0], y = axes[1], z = axes[2];
  // Each is the answer times four times one of its own components; the largest loses least precision.
  const Quat<double> multiples[] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                    {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                    {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                    {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
  const Quat<double>* best = multiples;
  for (const Quat<double>& multiple : multiples) {
    if (dot(multiple, multiple) >= dot(*best, *best)) best = &multiple;
  }
  return normalizedOrIdentity(*best);
}

Quat<double> normalizedOrIdentity(const Quat<double>& q) {
  return dot(q, q) == 0 ? Quat<double>{0, 0, 0, 1} : normalized(q);
}

}  // namespace tw
