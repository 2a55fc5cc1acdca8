#include <gtest/gtest.h>

#include <cmath>

#include "math/exponential.hpp"
#include "math/quaternion.hpp"

namespace tw {
namespace {

TEST(Math, SineAndCosineMatchLibm) {
  for (int i = -2000; i <= 2000; ++i) {
    const double x = i / 256.0;
    EXPECT_NEAR(sinPi(x), std::sin(kPi * x), 5e-15);
    EXPECT_NEAR(cosPi(x), std::cos(kPi * x), 5e-15);
    EXPECT_NEAR(sinPi(splat<F4>(x))[1], std::sin(kPi * x), 4e-7);
    EXPECT_NEAR(cosPi(splat<F4>(x))[2], std::cos(kPi * x), 4e-7);
  }
}

TEST(Math, ArcTangentMatchesLibmInEveryOctant) {
  for (int y = -20; y <= 20; ++y) {
    for (int x = -20; x <= 20; ++x) {
      EXPECT_NEAR(arcTangent<double>(y, x), std::atan2(y, x), 1e-15);
      EXPECT_NEAR(arcTangent(splat<F4>(y), splat<F4>(x))[0], std::atan2(y, x), 5e-7);
    }
  }
}

TEST(Math, PowersMatchLibm) {
  for (int i = 1; i <= 1000; ++i) {
    const double x = i / 64.0;
    EXPECT_NEAR(powerOfTwo(x - 8) / std::exp2(x - 8), 1, 1e-15);
    EXPECT_NEAR(logTwo(x), std::log2(x), 2e-15);
    EXPECT_NEAR(power(splat<F4>(x), splat<F4>(2.5))[3] / std::pow(x, 2.5), 1, 2e-6);
  }
  EXPECT_EQ(power(0.0, 2.5), 0);
}

TEST(Math, SlerpTurnsAtConstantSpeedTheShortWay) {
  const Quat<double> identity{0, 0, 0, 1};
  const Quat<double> negatedTurn{0, -std::sin(1), 0, -std::cos(1)};
  for (const double share : {-0.5, 0.0, 0.25, 1.0, 1.5}) {
    const Quat<double> q = slerp(identity, negatedTurn, share);
    EXPECT_NEAR(q.y, std::sin(share), 1e-14);
    EXPECT_NEAR(q.w, std::cos(share), 1e-14);
  }
  EXPECT_EQ(slerp(identity, identity, 0.5).w, 1);
}

}  // namespace
}  // namespace tw
