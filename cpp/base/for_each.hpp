// TW_FOR_EACH(MACRO, context, a, b, ...) is MACRO(context, a), MACRO(context, b), ... for up to 64 items.
// C++20 has no reflection, so this is how a list of names becomes both strings and members.
#pragma once

#define TW_FOR_EACH(macro, context, ...) __VA_OPT__(TW_RESCAN_64(TW_EACH(macro, context, __VA_ARGS__)))

// A macro cannot call itself, so each item leaves the call for the next one to a later scan.
#define TW_EACH(macro, context, item, ...) \
  macro(context, item) __VA_OPT__(, TW_EACH_LATER TW_PARENTHESES(macro, context, __VA_ARGS__))
#define TW_EACH_LATER() TW_EACH
#define TW_PARENTHESES ()
#define TW_RESCAN_64(...) TW_RESCAN_16(TW_RESCAN_16(TW_RESCAN_16(TW_RESCAN_16(__VA_ARGS__))))
#define TW_RESCAN_16(...) TW_RESCAN_4(TW_RESCAN_4(TW_RESCAN_4(TW_RESCAN_4(__VA_ARGS__))))
#define TW_RESCAN_4(...) TW_RESCAN(TW_RESCAN(TW_RESCAN(TW_RESCAN(__VA_ARGS__))))
#define TW_RESCAN(...) __VA_ARGS__
