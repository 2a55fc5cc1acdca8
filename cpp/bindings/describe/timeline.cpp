#include "bindings/describe/describe.hpp"
#include "timing/chase/launch.hpp"
#include "timing/crossings.hpp"
#include "timing/stack.hpp"

namespace tw::describe {

TW_DESCRIBE(timeline) {
  offsets<double>("HeaderWord",
                  TW_FIELDS(MotionWords, nodeCount, paramCount, columnCount, spreadIndex, spreadStart));
  offsets<double>("NodeWord",
                  TW_FIELDS(NodeWords, start, duration, gap, total, repeat, natural, curve, kernel,
                            paramCount, end, parent, changes, reads, deferred, keysAt, flags));
  enumeration("NodeFlag",
              TW_ENUMERATORS(NodeFlag, kGroup, kYoyo, kAccumulate, kGoal, kInverted, kJumps, kPinned));
  enumeration("Direction", TW_ENUMERATORS(Direction, kForward, kBackward));
  offsets<double>("CrossingField", TW_FIELDS(CrossedMarker, marker, count, time));

  offsets<double>("ClockField", TW_FIELDS(Clock, since, base, speed, endsAt, finalTime, duration, weight,
                                          fadeStart, fadeDuration, drift));
  enumeration("Tier", TW_ENUMERATORS(Tier, kBase, kPersistOverlay, kEndlessOverlay));
  enumeration("TrackState", TW_ENUMERATORS(TrackState, kHidden, kLive, kFrozen, kCancelled));
  enumeration("TrackFlag", TW_ENUMERATORS(Track, kPersists, kStaggered, kStretched, kOutsideIsBase,
                                          kIgnoresOutside, kNamesOutside));
  enumeration("TakeOverFlag", TW_ENUMERATORS(Stack, kInterrupted, kIncomplete));
  offsets<double>("LaunchField", TW_FIELDS(LaunchRequest, spring.frequency, spring.dampingRatio, now, instant,
                                           thrown, velocity));
  offsets<double>("LoneSpringField",
                  TW_FIELDS(LoneSpring, spring.frequency, spring.dampingRatio, start.offset, start.velocity,
                            end, time, reached.offset, reached.velocity));
  enumeration("Block", {{"Lanes", kBlockLanes}});
}

}  // namespace tw::describe
