#include "tween/tween.hpp"

#include "math/quaternion.hpp"
#include "tween/easing.hpp"
#include "tween/lists.hpp"

namespace tw {
namespace {

const double* bodyOf(const TweenHeader& tween) { return reinterpret_cast<const double*>(&tween + 1); }

uint32_t tagAt(const double* section) { return static_cast<uint32_t>(*section); }

bool isReversed(const TweenHeader& tween, double run) {
  return tween.reversed != (tween.yoyo && run > 2 * floor(run / 2));
}

TweenResult resultAt(const TweenHeader& tween, double time) {
  const auto endOf = [](double run) { return TweenResult{2 * run + 1, 1}; };
  const double since = time - tween.origin;
  if (!(since >= 0)) return {kNotStarted, 0};
  const double period = tween.duration + tween.gap;
  const double total = tween.repeats > 0 ? tween.repeats * period + tween.duration : tween.duration;
  // Either form of the comparison may be the one that rounding spares.
  if (since >= total || time >= tween.origin + total) return endOf(tween.repeats);
  // `min` turns the 0 / 0 of runs that take no time into `repeats`.
  const double run = min(tween.repeats, floor(since / period));
  const double into = run > 0 ? max(since - run * period, 0.0) : since;
  if (!(into < tween.duration)) return endOf(run);
  // With no gap, a boundary belongs to the run that ends.
  if (into == 0 && run > 0 && tween.gap == 0) return endOf(run - 1);
  return {2 * run, into / tween.duration};
}

void blendTurn(const double* from, const double* to, double share, double* values) {
  const auto read = [](const double* pairs) { return Quat<double>{pairs[0], pairs[2], pairs[4], pairs[6]}; };
  // The ends stay exactly as given, whatever their sign and length.
  const bool atEnd = share == 0 || share == 1;
  store(values, atEnd ? read(share == 0 ? from : to)
                      : slerp(normalizedOrIdentity(read(from)), normalizedOrIdentity(read(to)), share));
}

// The powers 2 to 5 are the commonest easings. Each is an odd function of the way from a corner, 0 or 1.
// Which half of an InOut a tween is in cannot be predicted, so this has no branch on `t`.
TW_INLINE double easeByPower(int exponent, Mode mode, double t) {
  const double corner = mode == Mode::InOut ? nearest(t) : (mode == Mode::Out ? 1 : 0);
  const double way = t - corner;
  const double base = mode == Mode::InOut ? 2 * way : way;
  double power = exponent % 2 ? base * base : abs(base);
  if (exponent > 3) power *= base * base;
  return corner + way * power;
}

TW_INLINE double ease(int easing, double t) {
  if (easing == kLinearEasing) return t;
  if (familyOf(easing) > Family::Quint) return tweenEasing(easing, t);
  return easeByPower(exponentOf(familyOf(easing)), modeOf(easing), t);
}

// Writes one result and returns its end, and remembers the run for the frames to come. It is rare, and kept
// out of line so that the loop over the records keeps its values in registers.
[[gnu::noinline]] double* evaluateAfresh(TweenHeader& tween, double time, TweenResult& result) {
  const auto [mark, elapsed] = resultAt(tween, time);
  const bool onlyNumbers =
      tween.bodyLength == 0 || tagAt(bodyOf(tween)) == kTagPerNumber * (tween.bodyLength - 1);
  if (onlyNumbers && mark >= 0 && elapsed < 1) {
    const double start = mark > 0 ? mark / 2 * (tween.duration + tween.gap) : 0;
    // The very end of a run is left to resultAt, which knows about rounding.
    tween.lastRun = {tween.origin + (start + 0.999999 * tween.duration), start, mark};
    tween.lastRunReversed = isReversed(tween, mark / 2);
  }
  result = {mark, elapsed};
  return blendTween(tween, mark, ease(tween.easing, elapsed), result.values());
}

}  // namespace

double* blendTween(const TweenHeader& tween, double mark, double share, double* values) {
  const double run = floor(mark / 2);
  const int start = isReversed(tween, run) ? 1 : 0;
  const double* numbers = bodyOf(tween);
  for (const double* end = numbers + tween.bodyLength; numbers != end;) {
    const uint32_t tag = tagAt(numbers++);
    const auto count = static_cast<int32_t>(tag / kTagPerNumber);
    const auto section = static_cast<TweenSection>(tag % kTagPerNumber);
    if (section == TweenSection::List) {
      const auto interpolation = static_cast<Interpolation>(tween.interpolation);
      *values++ = interpolate(interpolation, {numbers, count, start == 1}, share);
    } else if (section == TweenSection::Turn) {
      blendTurn(numbers + start, numbers + (1 - start), share, values);
      values += 4;
    } else if (section == TweenSection::Relative) {
      const double shifts = tween.shifts + (tween.yoyo || run == kInfinity ? 0 : run);
      for (int32_t i = 0; i < count; i += 2) {
        const auto shifted = [&](int more) { return numbers[i] + (shifts + more) * numbers[i + 1]; };
        *values++ = lerp(shifted(start), shifted(1 - start), share);
      }
    } else {
      for (int32_t i = 0; i < count; i += 2)
        *values++ = lerp(numbers[i + start], numbers[i + 1 - start], share);
    }
    numbers += count;
  }
  return values;
}

void evaluateTweens(double* first, double* end, double time) {
  double* next = end;
  while (first != end) {
    auto& tween = *reinterpret_cast<TweenHeader*>(first);
    auto& result = *reinterpret_cast<TweenResult*>(next);
    first += kTweenHeaderLength + tween.bodyLength;
    const double into = time - tween.origin - tween.lastRun.start;
    if (into > 0 && time < tween.lastRun.until) [[likely]] {
      const double elapsed = into / tween.duration;
      const double share = ease(tween.easing, elapsed);
      // A share of 1 must give the goal exactly, which the sum below may not.
      if (share != 1) [[likely]] {
        const int start = tween.lastRunReversed ? 1 : 0;
        result = {tween.lastRun.mark, elapsed};
        next = result.values();
        for (const double* pair = bodyOf(tween) + 1; pair < first; pair += 2)
          *next++ = pair[start] + (pair[1 - start] - pair[start]) * share;
        continue;
      }
    }
    next = evaluateAfresh(tween, time, result);
  }
}

}  // namespace tw
