#include "math/quaternion.hpp"

namespace tw {

[[gnu::noinline]] Quat<double> product(const Quat<double>& a, const Quat<double>& b) { return a * b; }

[[gnu::noinline]] Vec3<double> turn(const Quat<double>& q, const Vec3<double>& v) { return rotated(q, v); }

[[gnu::noinline]] Quat<double> turnToward(const Quat<double>& from, const Quat<double>& to, double share) {
  return slerp(from, to, share);
}

[[gnu::noinline]] Quat<F4> turnToward(const Quat<F4>& from, const Quat<F4>& to, F4 share) {
  return slerp(from, to, share);
}

TW_COLD Quat<double> rotationTo(const Vec3<double> axes[3]) {
  const auto [x, y, z] = *reinterpret_cast<const Vec3<double>(*)[3]>(axes);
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

[[gnu::noinline]] Quat<double> normalizedOrIdentity(const Quat<double>& q) {
  return dot(q, q) == 0 ? Quat<double>{0, 0, 0, 1} : normalized(q);
}

}  // namespace tw
