#include "tween/tween.hpp"

#include "math/quaternion.hpp"
#include "tween/easing.hpp"
#include "tween/lists.hpp"

namespace tw {
namespace {

const double* bodyOf(const TweenHeader& tween) { return reinterpret_cast<const double*>(&tween + 1); }

// Adding 2^52 leaves a whole number in the low bits, without a checked conversion.
TW_INLINE uint32_t tagAt(const double* section) {
  return static_cast<uint32_t>(__builtin_bit_cast(uint64_t, *section + 4503599627370496.0));
}

bool isReversed(const TweenHeader& tween, double run) {
  return tween.reversed != (tween.yoyo && run > 2 * floor(run / 2));
}

struct Moment {
  double mark;
  double elapsed;
};

Moment momentAt(const TweenHeader& tween, double time) {
  const auto endOf = [](double run) { return Moment{2 * run + 1, 1}; };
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

// The whole powers are the commonest easings. Each is an odd function of the way from a corner, 0 or 1. Which
// half of an InOut a tween is in cannot be predicted, so this has no branch on `t`.
TW_INLINE double easeQuickly(int easing, double t) {
  if (easing == kLinearEasing) return t;
  const auto mode = static_cast<Mode>(easing & 3);
  const double corner = mode == Mode::InOut ? nearest(t) : static_cast<int>(mode);
  const double way = t - corner;
  const double base = mode == Mode::InOut ? way + way : way;
  double power = easing & 4 ? base * base : abs(base);
  if (easing & 8) power *= base * base;
  return corner + way * power;
}

TW_INLINE double ease(int easing, double t) {
  return easing >> 2 <= static_cast<int>(Family::Quint) ? easeQuickly(easing, t) : tweenEasing(easing, t);
}

// Writes one result and returns its end, leaving a note of the run for the frames to come.
[[gnu::noinline]] double* evaluateAfresh(TweenHeader& tween, double time, double* result) {
  const auto [mark, elapsed] = momentAt(tween, time);
  const bool onlyNumbers = tween.bodyLength == 0 || tagAt(bodyOf(tween)) == 4 * (tween.bodyLength - 1);
  if (onlyNumbers && mark >= 0 && elapsed < 1) {
    const double start = mark > 0 ? mark / 2 * (tween.duration + tween.gap) : 0;
    // The very end of a run is left to momentAt, which knows about rounding.
    tween.lastRun = {tween.origin + (start + 0.999999 * tween.duration), start, mark};
    tween.lastRunReversed = isReversed(tween, mark / 2);
  }
  result[0] = mark;
  result[1] = elapsed;
  return blendTween(tween, mark, ease(tween.easing, elapsed), result + 2);
}

}  // namespace

double* blendTween(const TweenHeader& tween, double mark, double share, double* values) {
  const double run = floor(mark / 2);
  const int start = isReversed(tween, run) ? 1 : 0;
  const double* numbers = bodyOf(tween);
  for (const double* end = numbers + tween.bodyLength; numbers != end;) {
    const uint32_t tag = tagAt(numbers++);
    const auto count = static_cast<int32_t>(tag >> 2);
    const auto section = static_cast<TweenSection>(tag & 3);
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
  double* result = end;
  while (first != end) {
    auto& tween = *reinterpret_cast<TweenHeader*>(first);
    const double* pair = bodyOf(tween) + 1;
    first += kTweenHeaderLength + tween.bodyLength;
    const double into = time - tween.origin - tween.lastRun.start;
    if (into > 0 && time < tween.lastRun.until) [[likely]] {
      const double elapsed = into / tween.duration;
      const double share = ease(tween.easing, elapsed);
      // A share of 1 must give the goal exactly.
      if (__builtin_bit_cast(uint64_t, share) != __builtin_bit_cast(uint64_t, 1.0)) [[likely]] {
        const int start = tween.lastRunReversed ? 8 : 0;
        *result++ = tween.lastRun.mark;
        *result++ = elapsed;
        for (; pair < first; pair += 2) {
          const double from = load<double>(reinterpret_cast<const char*>(pair) + start);
          *result++ = from + (load<double>(reinterpret_cast<const char*>(pair + 1) - start) - from) * share;
        }
        continue;
      }
    }
    result = evaluateAfresh(tween, time, result);
  }
}

}  // namespace tw
