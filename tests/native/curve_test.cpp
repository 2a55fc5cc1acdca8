#include "curve/curve.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <vector>

#include "curve/spring.hpp"

namespace tw {
namespace {

using Nodes = std::vector<double>;

// Lays a node out before its arguments, as web/curves/tree.ts does.
Nodes make(Node node, const Nodes& numbers, const Nodes& first = {}, const Nodes& second = {}) {
  node.count = numbers.size();
  node.toFirst = 2 + node.count;
  node.toSecond = node.toFirst + first.size();
  Nodes nodes(2);
  std::memcpy(nodes.data(), &node, sizeof node);
  for (const Nodes* part : {&numbers, &first, &second}) nodes.insert(nodes.end(), part->begin(), part->end());
  return nodes;
}

Node header(Op op, Family family = Family::Quad, Mode mode = Mode::In) { return {op, family, mode, 0, 0, 0}; }

// Checks doubles and lanes on a whole block, both ends included, and that the curve frees its memory.
void expectFollows(const Nodes& nodes, const std::function<double(double)>& formula) {
  const size_t before = usedBytes();
  Curve* curve = Curve::create(nodes.data(), nodes.size());
  alignas(16) float values[kCurveBlock];
  for (int i = 0; i < kCurveBlock; ++i) values[i] = i / 63.0F;
  curve->apply(values, kCurveBlock);
  for (int i = 0; i < kCurveBlock; ++i) {
    EXPECT_NEAR(curve->at(i / 63.0), formula(i / 63.0), 1e-12) << i;
    EXPECT_NEAR(values[i], formula(i / 63.0), 2e-6) << i;
  }
  curve->release();
  EXPECT_EQ(usedBytes(), before);
}

TEST(Curve, FamiliesFollowTheirFormulas) {
  expectFollows(make(header(Op::Family, Family::Cubic, Mode::Out), {0}),
                [](double t) { return 1 - std::pow(1 - t, 3); });
  expectFollows(make(header(Op::Family, Family::Sine, Mode::InOut), {0}),
                [](double t) { return (1 - std::cos(kPi * t)) / 2; });
  expectFollows(make(header(Op::Family, Family::Power), {2.5}), [](double t) { return std::pow(t, 2.5); });
}

TEST(Curve, TablesAndPointsReadOnlyTheirOwnNumbers) {
  const auto tent = [](double t) { return 1 - std::abs(2 * t - 1); };
  expectFollows(make(header(Op::Table), {0, 0, 0, 0.5, 1, 0.5, 0}), tent);
  expectFollows(make(header(Op::Points), {0, 0, 0.25, 0.5, 0.5, 1, 1, 0}), tent);
}

TEST(Curve, BezierWithEvenXIsACubicInT) {
  expectFollows(make(header(Op::Bezier), {1.0 / 3, 2.0 / 3, 0, 1}),
                [](double t) { return t * t * (3 - 2 * t); });
}

TEST(Curve, NestsDeeply) {
  const Nodes square = make(header(Op::Family), {0});
  Nodes nodes = square;
  for (int depth = 0; depth < 256; ++depth) nodes = make(header(Op::Mix), {0.5}, nodes, square);
  expectFollows(nodes, [](double t) { return t * t; });
}

TEST(Curve, ApplyLeavesValuesPastItsCount) {
  const Nodes nodes = make(header(Op::Family), {0});
  Curve* curve = Curve::create(nodes.data(), nodes.size());
  alignas(16) float values[8] = {0, 0, 0, 0.5F, 0.5F};
  curve->apply(values, 4);
  EXPECT_EQ(values[3], 0.25F);
  EXPECT_EQ(values[4], 0.5F);
  curve->release();
}

TEST(Spring, CriticalDampingSettlesWhereItsFormulaDoes) {
  Spring spring{};
  spring.settle(100, 20, 1, 0);
  EXPECT_NEAR((1 + 10 * spring.seconds) * std::exp(-10 * spring.seconds), 0.001, 1e-10);
}

}  // namespace
}  // namespace tw
