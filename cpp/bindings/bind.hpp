// What every bindings file uses. Only free functions are bound: embind's classes would put a `delete()` on
// the JavaScript side. Every argument and result crosses as one number:
//
//   in C++                                        in TypeScript
//   a number, a bool or an enum                   number or boolean
//   Track& (any Shared class), or Handle<Track>   Handle<'Track'>
//   any other pointer or reference                Address
//
// A handle that does not name a live object of the right kind throws an Error before the function runs.
#pragma once

#include <emscripten/bind.h>

#include <cstdint>
#include <type_traits>

#include "base/shared.hpp"

namespace tw {

// A byte offset into wasm memory.
struct Address {
  intptr_t offset;
};

// The data that lies straight after `header`.
template <class T, class Header>
T* after(Header& header) {
  return reinterpret_cast<T*>(&header + 1);
}

// In boundary.js. Tells embind of a type that is a number in JavaScript, and `name<'kind'>` in TypeScript.
extern "C" void registerBrandedNumber(emscripten::internal::TYPEID type, const char* name, const char* kind);

template <class T>
concept SharedClass = std::is_base_of_v<Shared, T>;

// How a C++ type crosses: as a `Wire`, which embind knows once `declare` has run.
template <class T>
struct Crossing {
  static_assert(std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) <= 4), "it cannot cross");
  using Wire = T;
  static void declare() {}
  static T receive(Wire number) { return number; }
  static Wire send(T number) { return number; }
};

template <>
struct Crossing<void> {
  using Wire = void;
  static void declare() {}
};

template <class T>
  requires std::is_enum_v<T>
struct Crossing<T> : Crossing<int> {
  static T receive(int number) { return static_cast<T>(number); }
  static int send(T value) { return static_cast<int>(value); }
};

template <class Branded>
struct BrandedCrossing {
  using Wire = Branded;

 protected:
  static void declareAs(const char* name, const char* kind) {
    static bool declared = false;
    if (!declared) registerBrandedNumber(emscripten::internal::TypeID<Wire>::get(), name, kind);
    declared = true;
  }
};

template <>
struct Crossing<Address> : BrandedCrossing<Address> {
  static void declare() { declareAs("Address", ""); }
};

template <class T>
struct Crossing<T*> : Crossing<Address> {
  static_assert(!SharedClass<T>, "take a Shared object by reference, and return it by `publish`");
  static T* receive(Address address) { return reinterpret_cast<T*>(address.offset); }
  static Address send(T* pointer) { return {reinterpret_cast<intptr_t>(pointer)}; }
};

template <class T>
struct Crossing<T&> : Crossing<Address> {
  static T& receive(Address address) { return *Crossing<T*>::receive(address); }
};

template <class T>
struct Crossing<Handle<T>> : BrandedCrossing<Handle<T>> {
  static void declare() { Crossing::declareAs("Handle", kindOf<T>()); }
  static Handle<T> receive(Handle<T> handle) { return handle; }
  static Handle<T> send(Handle<T> handle) { return handle; }
};

template <SharedClass T>
struct Crossing<T&> : Crossing<Handle<std::remove_const_t<T>>> {
  static T& receive(Handle<std::remove_const_t<T>> handle) { return *resolve(handle); }
};

template <auto Function>
struct Binding;

template <class Result, class... Arguments, Result (*Function)(Arguments...)>
struct Binding<Function> {
  static void declare(const char* name) {
    Crossing<Result>::declare();
    (Crossing<Arguments>::declare(), ...);
    emscripten::function(name, &call);
  }

  static Crossing<Result>::Wire call(Crossing<Arguments>::Wire... arguments) {
    if constexpr (std::is_void_v<Result>) {
      Function(Crossing<Arguments>::receive(arguments)...);
    } else {
      return Crossing<Result>::send(Function(Crossing<Arguments>::receive(arguments)...));
    }
  }
};

}  // namespace tw

namespace emscripten::internal {

template <>
struct BindingType<tw::Address> {
  using WireType = intptr_t;
  static tw::Address fromWireType(WireType offset) { return {offset}; }
  static WireType toWireType(tw::Address address, rvp::default_tag /*policy*/) { return address.offset; }
};

template <class T>
struct BindingType<tw::Handle<T>> {
  using WireType = double;
  static tw::Handle<T> fromWireType(WireType number) { return {number}; }
  static WireType toWireType(tw::Handle<T> handle, rvp::default_tag /*policy*/) { return handle.number; }
};

}  // namespace emscripten::internal

// Binds a function under its own name.
#define TW_BIND(name) tw::Binding<&(name)>::declare(#name)
