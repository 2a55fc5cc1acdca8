// Writes TypeScript from C++ declarations. Each other file here describes what one folder of web/ needs to
// know, and the build prints that to the folder's generated.ts:
//
//   TW_DESCRIBE(timeline) {
//     enumeration("Tier", TW_ENUMERATORS(Tier, kBase, kOverlay));       // Tier.Base
//     enumeration("Block", TW_CONSTANTS(kBlockLanes));                  // Block.BlockLanes
//     enumeration("Block", {{"Lanes", kBlockLanes}});                   // Block.Lanes
//     offsets<double>("ClockField", TW_FIELDS(Clock, since, rate));     // ClockField.Rate, ClockField.Sizeof
//     bitFields("Mode", TW_BIT_FIELDS(Flags, yoyo, easing));            // ModeMask.Yoyo, ModeShift.Easing
//     kernels(PoseKernels{});                                           // translateKernel; see kernels.hpp
//   }
//
// The program is compiled to wasm like the core, so that its layouts are the core's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <type_traits>

#include "base/for_each.hpp"

namespace tw::describe {

// Stops the build.
[[noreturn]] void fail(const char* owner, const char* member, const char* problem);

struct Constant {
  template <class Value>
  Constant(const char* name, Value value) : name(name), value(static_cast<double>(value)) {}

  const char* name;
  double value;
};

// A const enum. A member called `kBlockLanes` or `block.lanes` in C++ is `BlockLanes` there.
void enumeration(const char* name, std::initializer_list<Constant> members);

struct Field {
  const char* name;
  size_t offset;
  // Of a number, or of each in an array of them. 0 for a struct.
  size_t numberBytes;
};

struct Layout {
  size_t bytes;
  std::initializer_list<Field> fields;
};

void offsetsInUnits(const char* name, size_t unitBytes, const Layout& layout);

// A const enum of where fields lie in a typed array of `Unit`, and `Sizeof`, the struct's length there.
// A struct that mixes types gets one for each typed array. `char` gives the byte offset of any field.
template <class Unit>
void offsets(const char* name, const Layout& layout) {
  offsetsInUnits(name, sizeof(Unit), layout);
}

struct BitField {
  const char* name;
  // Within the 32-bit word that holds it.
  uint32_t mask;
};

// Two const enums, `<name>Mask` and `<name>Shift`.
void bitFields(const char* name, std::initializer_list<BitField> fields);

template <class Member>
constexpr size_t numberBytes() {
  using Item = std::remove_all_extents_t<Member>;
  return std::is_scalar_v<Item> ? sizeof(Item) : 0;  // NOLINT(bugprone-sizeof-expression): may be a pointer
}

// Finds a bit-field by clearing it in a struct of all ones.
template <class Struct, class Clear>
uint32_t maskOf(Clear clear) {
  alignas(Struct) uint32_t words[(sizeof(Struct) + 3) / 4];
  std::memset(words, 0xff, sizeof words);
  clear(*reinterpret_cast<Struct*>(words));
  uint32_t mask = 0;
  for (const uint32_t word : words) mask |= ~word;
  return mask;
}

// One file's description. TW_DESCRIBE defines it.
struct Description {
  Description(const char* folder, void (*print)());

  const char* folder;
  void (*print)();
  const Description* next;
};

}  // namespace tw::describe

#define TW_DESCRIBE(folder)                               \
  static void print();                                    \
  static const Description kDescription(#folder, &print); \
  static void print()

// A type whose name holds a comma needs an alias to pass through these.
#define TW_CONSTANTS(...) {TW_FOR_EACH(TW_CONSTANT, , __VA_ARGS__)}
#define TW_ENUMERATORS(Enum, ...) {TW_FOR_EACH(TW_CONSTANT, Enum::, __VA_ARGS__)}
#define TW_FIELDS(Struct, ...)                                     \
  {                                                                \
    sizeof(Struct), { TW_FOR_EACH(TW_FIELD, Struct, __VA_ARGS__) } \
  }
#define TW_BIT_FIELDS(Struct, ...) {TW_FOR_EACH(TW_BIT_FIELD, Struct, __VA_ARGS__)}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define TW_CONSTANT(scope, name) {#name, scope name}
#define TW_FIELD(Struct, name) \
  {#name, offsetof(Struct, name), numberBytes<decltype(static_cast<Struct*>(nullptr)->name)>()}
#define TW_BIT_FIELD(Struct, name) {#name, maskOf<Struct>([](Struct& sample) { sample.name = {}; })}
// NOLINTEND(bugprone-macro-parentheses)
