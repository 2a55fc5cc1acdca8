#include "tween/tween.hpp"

#include "bindings/describe/describe.hpp"
#include "tween/easing.hpp"
#include "tween/lists.hpp"

namespace tw::describe {

TW_DESCRIBE(tween) {
  enumeration("EasingCode", {{"Linear", kLinearEasing}, {"PerFamily", kEasingsPerFamily}});
  enumeration("InterpolationKind", TW_ENUMERATORS(Interpolation, Linear, Bezier, CatmullRom, Custom));
  enumeration("Section", TW_ENUMERATORS(TweenSection, Numbers, Relative, List, Turn));
  enumeration("Tag", {{"PerNumber", kTagPerNumber}});
  enumeration("Mark", TW_CONSTANTS(kNotStarted));
  enumeration("Slots", {{"Count", kTweenSlots}, {"Length", kTweenSlotLength}});
  offsets<double>("HeaderField",
                  TW_FIELDS(TweenHeader, origin, duration, gap, repeats, shifts, lastRun.until));
  // The bit-fields lie in the word that `easing` starts.
  static_assert(offsetof(TweenHeader, easing) + 4 == offsetof(TweenHeader, bodyLength));
  enumeration("HeaderWord", {{"Options", offsetof(TweenHeader, easing) / 4},
                             {"BodyLength", offsetof(TweenHeader, bodyLength) / 4}});
  bitFields("Option", TW_BIT_FIELDS(TweenHeader, easing, interpolation, yoyo, reversed));
  offsets<double>("ResultField", TW_FIELDS(TweenResult, mark, elapsed));
}

}  // namespace tw::describe
