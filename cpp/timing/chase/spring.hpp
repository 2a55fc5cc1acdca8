// A damped spring in closed form, from any offset and velocity.
#pragma once

#include <span>

#include "math/lanes.hpp"

namespace tw {

// At any time, a spring's offset from its goal is a sum of the offset and the velocity that it started with.
// These are their factors.
template <class L>
struct Response {
  L offset, velocity;
};

struct ChaseSpring {
  // Undamped, in radians a millisecond.
  double frequency;
  double dampingRatio;
};

// Finds when springs that start together have all come to stay within a thousandth of their greatest
// distances.
class Settling {
 public:
  explicit Settling(ChaseSpring spring);

  // Adds a spring of up to three dimensions. False if it is at rest on its goal.
  bool add(std::span<const Response<double>> start);
  double milliseconds() const;

 private:
  ChaseSpring spring_;
  // In samples; see the source.
  double latest_ = 0;
};

// A spring that is brought to rest at `end`: what it would have left there is taken off smoothly, over the
// last fifth of its time.
class SpringPath {
 public:
  SpringPath() = default;
  SpringPath(ChaseSpring spring, double end);

  double frequency() const { return spring_.frequency; }
  bool overdamped() const { return spring_.dampingRatio >= 1; }
  double decay() const { return decay_; }
  double beat() const { return beat_; }
  double end() const { return end_; }
  Response<double> left() const { return left_; }

  // For double and F4. The result is carried on along its tangent for `lead` more milliseconds.
  template <class L>
  Response<L> at(L time, L lead) const;

 private:
  friend class Settling;

  explicit SpringPath(ChaseSpring spring);
  template <class L>
  Response<L> freeAt(L time) const;
  template <class L>
  Response<L> slopeOf(Response<L> response) const;

  ChaseSpring spring_{};
  // The rate of its slowest decay. `beat_` is the frequency at which it swings; or, if it is overdamped, how
  // much faster its other decay is.
  double decay_ = 0, beat_ = 0;
  double end_ = 0;
  Response<double> left_{};
};

// The spring of one number that is in no stack: the progress of a scrub.
struct LoneSpring {
  ChaseSpring spring;
  Response<double> start;
  // `settle` finds this.
  double end;
  // `move` finds the offset and the velocity at this time.
  double time;
  Response<double> reached;

  void settle();
  void move();
};

}  // namespace tw
