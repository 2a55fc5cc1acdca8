// Tweens as pure functions of time. TypeScript owns their state and describes each by a record: a header,
// then a body of sections. A batch is records end to end; web/tween/record.ts writes them.
#pragma once

#include <cstdint>

namespace tw {

struct TweenHeader {
  // When run 0 starts.
  double origin;
  double duration;
  double gap;
  double repeats;
  // How many times relative goals had been added before run 0.
  double shifts;
  // The run that the last evaluation fell in, since most frames fall in the same one. Only a body of plain
  // Numbers has this shortcut.
  struct {
    // The time until which the shortcut holds. A new record has -infinity.
    double until;
    // When the run starts, counted from the origin.
    double start;
    double mark;
  } lastRun;
  uint8_t easing;
  uint8_t interpolation : 2;
  bool yoyo : 1;
  // Whether run 0 goes from the goals to the start.
  bool reversed : 1;
  bool lastRunReversed;
  // The length of the body, in doubles.
  uint32_t bodyLength;
};

constexpr int kTweenHeaderLength = sizeof(TweenHeader) / sizeof(double);

// A section of the body is a tag and then some numbers. The tag is their count times kTagPerNumber, plus the
// kind of section.
constexpr int kTagPerNumber = 4;

enum class TweenSection : uint8_t {
  // Pairs of start and goal, giving a value each.
  Numbers,
  // Pairs of start and change, giving a value each.
  Relative,
  // Values to pass through, giving one.
  List,
  // Four pairs of start and goal, giving a quaternion.
  Turn,
};

// A mark is 2 k during run k, and 2 k + 1 from its end until the next run has begun. It is infinite where
// endless runs cannot be counted: they take no time, or the time is infinite.
constexpr double kNotStarted = -1;

// The tween's values follow it.
struct TweenResult {
  double mark;
  // The share of its run that has passed, before easing.
  double elapsed;

  double* values() { return reinterpret_cast<double*>(this + 1); }
};

// The slots in which tweens that are updated one by one keep a record and its result, and their length in
// doubles. web/tween/alone.ts manages them.
constexpr int kTweenSlots = 64;
constexpr int kTweenSlotLength = 32;

// Writes the tween's values at an eased `share` of the run that `mark` names, and returns their end.
double* blendTween(const TweenHeader& tween, double mark, double share, double* values);

// Writes a result for each of the records from `first` to `end`. The results start at `end`.
void evaluateTweens(double* first, double* end, double time);

}  // namespace tw
