// How a step's kernel declares itself. From this the build writes its description in TypeScript.
//
//   struct Translate {
//     struct Params {
//       Amount<3> from, offset;
//       Switch local;
//     };
//     TW_KERNEL(translate, from, offset, local);
//     static constexpr KernelTraits kTraits{.closedForm = true};
//     ...
//   };
//
// A kernel that keyframes may drive also names the amount that the keys give, as `kKeyed = &Params::offset`.
// A family of steps names all its kernels in one KernelList.
#pragma once

#include <cstdint>
#include <type_traits>

#include "base/for_each.hpp"

namespace tw {

// A step's argument: one number for all instances, or a NaN whose low bits name a column of numbers.
struct Param {
  double value;

  static Param ofColumn(uint32_t column) {
    return {__builtin_bit_cast(double, uint64_t{0x7ff8} << 48 | column)};
  }
  bool isColumn() const { return value != value; }
  // For a setting of 0 or 1. V8 would repeat a comparison of doubles inside the loop that uses it.
  bool isSet() const { return __builtin_bit_cast(uint64_t, value) >> 32; }
  uint32_t column() const { return static_cast<uint32_t>(__builtin_bit_cast(uint64_t, value)); }
};

// A field of a kernel's Params is a `double`, an array of them, or one of the three types below.

// Numbers that may differ by instance.
template <int Width = 1>
struct Amount {
  Param numbers[Width];
};

// A boolean.
struct Switch {
  Param param;

  explicit operator bool() const { return param.isSet(); }
};

// Any number of doubles. It must be the last field.
struct Table {
  double first;

  const double* data() const { return &first; }
};

// A step's params, by name.
template <class Params>
const Params& paramsAs(const Param* params) {
  return *reinterpret_cast<const Params*>(params);
}

// Where a field starts among a step's params. It compiles to a constant.
template <class Params, class Field>
[[gnu::always_inline]] inline int paramIndex(Field Params::* field) {
  const Params sample{};
  return reinterpret_cast<const Param*>(&(sample.*field)) - reinterpret_cast<const Param*>(&sample);
}

struct KernelTraits {
  // Its whole effect can be stated without running it again, so a finished layer of it may be merged.
  bool closedForm = false;
  // It depends on the state in which its play found the target.
  bool needsAnchor = false;
  // It reads something that may change while it plays, so it must be evaluated every frame.
  bool hasLiveInputs = false;
};

// A kernel's place in its family's list, counted from 1. Groups and markers have 0.
using KernelId = uint16_t;

template <class... Kernels>
class KernelList {
 public:
  template <class Member>
  static constexpr KernelId idOf() {
    static_assert((std::is_same_v<Member, Kernels> || ...), "the kernel is not in this list");
    constexpr bool matches[] = {std::is_same_v<Member, Kernels>...};
    KernelId index = 0;
    while (!matches[index]) ++index;
    return index + 1;
  }

  // What the family keeps for a kernel, such as pointers to its functions. `Entry` has a constexpr
  // constructor from the std::type_identity of any kernel, so the table is data and nothing runs at start.
  template <class Entry>
  static const Entry& entry(KernelId id) {
    static constexpr Entry kEntries[] = {Entry(std::type_identity<Kernels>{})...};
    return kEntries[id - 1];
  }
};

template <class Params, class Field>
struct NamedParam {
  const char* name;
  Field Params::* field;
};
template <class Params, class Field>
NamedParam(const char*, Field Params::*) -> NamedParam<Params, Field>;

#define TW_NAMED_PARAM(Params, field) \
  tw::NamedParam { #field, &Params::field }

// Names a kernel, and every field of its `Params` in order. The build fails if one is missing or misplaced.
#define TW_KERNEL(name, ...)                                 \
  template <class Visitor>                                   \
  static constexpr void visitParams(Visitor visit) {         \
    visit(TW_FOR_EACH(TW_NAMED_PARAM, Params, __VA_ARGS__)); \
  }                                                          \
  [[maybe_unused]] static constexpr const char* kName = #name

}  // namespace tw
