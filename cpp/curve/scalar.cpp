// Evaluates a curve at one time, in doubles. Each result is a pair of value and slope, which the combinators
// carry along by the chain and product rules.
#include "curve/bezier.hpp"
#include "curve/node.hpp"
#include "curve/spring.hpp"

namespace tw {
namespace {

D2 table(const Node& node, double t) {
  const double cells = node.cells();
  const double place = t * cells;
  // The slope is that of the parabola through the three nearest samples.
  const double middle = min(max(1.0, nearest(place)), cells - 1);
  const double* near = node.samples() + static_cast<int>(middle);
  const double before = near[0] - near[-1];
  const double after = near[1] - near[0];
  const double offset = place - middle;
  const double slope = cells * (before + (offset + 0.5) * (after - before));
  if (t == 0) return D2{node.numbersAs<TableEnds>().start, slope};
  if (t == 1) return D2{node.numbersAs<TableEnds>().end, slope};
  return D2{near[0] + offset * (offset < 0 ? before : after), slope};
}

// Finds the parameter whose x is t by Newton's method, halving a bracket whenever a step would leave it.
D2 bezier(const BezierHandles& handles, double t) {
  const BezierAxis<double> x(handles.x);
  double s = t;
  double low = 0;
  double high = 1;
  for (int tries = 0; tries < 64; ++tries) {
    const double error = x.at(s) - t;
    if (abs(error) <= t * 2e-15) break;
    if (error < 0) {
      low = s;
    } else {
      high = s;
    }
    s -= error / bezierSlope(handles.x, s);
    if (!(s > low && s < high)) s = (low + high) / 2;
  }
  return D2{endingAtOne(t, BezierAxis<double>(handles.y).at(s)),
            bezierSlope(handles.y, s) / bezierSlope(handles.x, s)};
}

// CSS's linear(): the line from the last point at or before t. The first and the last go on beyond their
// points.
D2 points(const Node& node, double t) {
  const double* line = node.numbers();
  for (int lines = node.count / 2 - 1; lines > 1; lines -= lines / 2) {
    const double* middle = line + 2 * (lines / 2);
    if (middle[0] <= t) line = middle;
  }
  const double width = line[2] - line[0];
  if (width == 0) return D2{line[3], 0};
  return D2{lerp(line[1], line[3], (t - line[0]) / width), (line[3] - line[1]) / width};
}

// Without `sloped`, the slope may be wrong.
D2 evaluate(const Node& node, double t, bool sloped) {
  const double* numbers = node.numbers();
  switch (node.op) {
    case Op::Family:
      return D2{familyAt(node.family, node.mode, t, numbers[0]),
                sloped ? familySlope(node.family, node.mode, t, numbers[0]) : 0};
    case Op::Linear:
      return D2{t, 1};
    case Op::Table:
      return table(node, t);
    case Op::Bezier:
      return bezier(node.numbersAs<BezierHandles>(), t);
    case Op::Steps: {
      const auto& counts = node.numbersAs<StepCounts>();
      return D2{min((floor(t * counts.steps) + counts.jumpsAtStart) / counts.jumps, 1.0), 0};
    }
    case Op::Points:
      return points(node, t);
    case Op::Spring: {
      const auto& spring = node.numbersAs<Spring>();
      const D2 gap = spring.gap(t * spring.seconds);
      return D2{t == 0 ? 0 : endingAtOne(t, 1 - gap[0] + t * spring.rest),
                spring.rest - gap[1] * spring.seconds};
    }
    case Op::Affine: {
      const auto& affine = node.numbersAs<Affine>();
      const bool reversed = affine.reversed != 0;
      const D2 f = evaluate(node.first(), reversed ? 1 - t : t, sloped) / affine.divisor;
      return D2{affine.offset + f[0], reversed ? -f[1] : f[1]};
    }
    case Op::Compose: {
      const D2 inner = evaluate(node.second(), t, sloped);
      const double u = asTime(inner[0]);
      const D2 outer = evaluate(node.first(), u, sloped);
      return D2{outer[0], u == inner[0] ? outer[1] * inner[1] : 0};
    }
    case Op::Join: {
      const bool early = t < numbers[0];
      const double from = early ? 0 : numbers[0];
      const double to = early ? numbers[0] : 1;
      const D2 f = evaluate(early ? node.first() : node.second(), (t - from) / (to - from), sloped);
      return D2{lerp(from, to, f[0]), f[1]};
    }
    default: {
      const D2 a = evaluate(node.first(), t, sloped);
      const D2 b = evaluate(node.second(), t, sloped);
      if (node.op == Op::Multiply) return D2{a[0] * b[0], a[1] * b[0] + a[0] * b[1]};
      const bool fades = node.op == Op::Crossfade;
      const double weight = fades ? t : numbers[0];
      return D2{lerp(a[0], b[0], weight), (1 - weight) * a[1] + weight * b[1] + (fades ? b[0] - a[0] : 0)};
    }
  }
}

}  // namespace

double nodeValue(const Node& node, double t) {
  if (node.op == Op::Family) return familyAt(node.family, node.mode, t, node.numbers()[0]);
  return evaluate(node, t, false)[0];
}

double nodeSlope(const Node& node, double t) {
  const double slope = evaluate(node, t, true)[1];
  if (!__builtin_isnan(slope)) return slope;
  // The rules met 0 / 0 or 0 times infinity, so take the limit: the nearest slope that they can give.
  double step = t < 0.5 ? 1e-14 : -1e-14;
  for (int tries = 0; tries < 6; ++tries, step *= 100) {
    const double beside = evaluate(node, t + step, true)[1];
    if (abs(beside) < kInfinity) return beside;
  }
  return 0;
}

}  // namespace tw
