// A lane type that computes nothing, but prints a line of GLSL for each operation. Running one of the core's
// templates on it gives the same formula as a shader's code.
#pragma once

#include <cstdio>
#include <cstring>
#include <string>

#include "math/quaternion.hpp"

namespace tw::describe {

// Starts the names of the variables again, for a new function.
inline int variableCount = 0;

// Prints a variable's definition, and returns its name.
inline std::string define(const char* type, const std::string& expression) {
  const std::string name = "v" + std::to_string(variableCount++);
  std::printf("%s %s=%s;", type, name.c_str(), expression.c_str());
  return name;
}

// The core's templates pass lanes by value, so a lane only points to its text, which is never freed.
inline const char* keep(const std::string& text) { return strdup(text.c_str()); }

inline std::string literal(double number) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.9g", number);
  const std::string text = digits + std::string(std::strpbrk(digits, ".e") ? "" : ".");
  return number < 0 ? "(" + text + ")" : text;
}

struct GlslMask {
  const char* text;

  GlslMask joined(const char* sign, const GlslMask& other) const {
    return {keep(std::string("(") + text + sign + other.text + ")")};
  }
  GlslMask operator|(const GlslMask& other) const { return joined("||", other); }
  GlslMask operator&&(const GlslMask& other) const { return joined("&&", other); }
  GlslMask operator&(const GlslMask& other) const { return joined("&&", other); }
  GlslMask operator^(const GlslMask& other) const { return joined("^^", other); }
};

class Glsl {
 public:
  Glsl(double number = 0) : Glsl(literal(number)) {}
  explicit Glsl(const std::string& name) : name_(keep(name)) {}

  // A name or a literal, so that using it twice computes nothing twice.
  std::string text() const { return name_; }

  static Glsl of(const std::string& expression) { return Glsl(define("float", expression)); }

  friend Glsl operator+(const Glsl& a, const Glsl& b) { return of(a.text() + "+" + b.text()); }
  friend Glsl operator-(const Glsl& a, const Glsl& b) { return of(a.text() + "-" + b.text()); }
  friend Glsl operator*(const Glsl& a, const Glsl& b) { return of(a.text() + "*" + b.text()); }
  friend Glsl operator/(const Glsl& a, const Glsl& b) { return of(a.text() + "/" + b.text()); }
  Glsl operator-() const { return Glsl("(-" + text() + ")"); }
  Glsl& operator+=(const Glsl& other) { return *this = *this + other; }
  Glsl& operator-=(const Glsl& other) { return *this = *this - other; }
  Glsl& operator*=(const Glsl& other) { return *this = *this * other; }

  GlslMask compared(const char* sign, const Glsl& other) const {
    return {keep("(" + text() + sign + other.text() + ")")};
  }
  GlslMask operator<(const Glsl& other) const { return compared("<", other); }
  GlslMask operator>(const Glsl& other) const { return compared(">", other); }
  GlslMask operator<=(const Glsl& other) const { return compared("<=", other); }
  GlslMask operator>=(const Glsl& other) const { return compared(">=", other); }
  GlslMask operator==(const Glsl& other) const { return compared("==", other); }
  GlslMask operator!=(const Glsl& other) const { return compared("!=", other); }

 private:
  const char* name_;
};

inline Glsl select(const GlslMask& mask, const Glsl& ifSet, const Glsl& ifClear) {
  return Glsl::of(std::string(mask.text) + "?" + ifSet.text() + ":" + ifClear.text());
}

inline Glsl call(const char* function, const Glsl& a) { return Glsl::of(function + ("(" + a.text() + ")")); }
inline Glsl call(const char* function, const Glsl& a, const Glsl& b) {
  return Glsl::of(function + ("(" + a.text() + "," + b.text() + ")"));
}

// These are built into GLSL.
inline Glsl abs(const Glsl& x) { return call("abs", x); }
inline Glsl sqrt(const Glsl& x) { return call("sqrt", x); }
inline Glsl floor(const Glsl& x) { return call("floor", x); }
inline Glsl nearest(const Glsl& x) { return call("roundEven", x); }
inline Glsl powerOfTwo(const Glsl& x) { return call("exp2", x); }
inline Glsl logTwo(const Glsl& x) { return call("log2", x); }
inline Glsl min(const Glsl& a, const Glsl& b) { return call("min", a, b); }
inline Glsl max(const Glsl& a, const Glsl& b) { return call("max", a, b); }

inline Vec3<Glsl> vectorNamed(const std::string& name) {
  return {Glsl(name + ".x"), Glsl(name + ".y"), Glsl(name + ".z")};
}
inline Quat<Glsl> quaternionNamed(const std::string& name) {
  return {Glsl(name + ".x"), Glsl(name + ".y"), Glsl(name + ".z"), Glsl(name + ".w")};
}

inline std::string textOf(const Glsl& number) { return number.text(); }
inline std::string textOf(const Vec3<Glsl>& v) {
  return "vec3(" + v.x.text() + "," + v.y.text() + "," + v.z.text() + ")";
}
inline std::string textOf(const Quat<Glsl>& q) {
  return "vec4(" + q.x.text() + "," + q.y.text() + "," + q.z.text() + "," + q.w.text() + ")";
}

// These are printed once, as functions of their own, and then called. GLSL's own sine is too coarse.
inline Glsl sinPi(const Glsl& x) { return call("sinPi", x); }
inline Glsl cosPi(const Glsl& x) { return call("cosPi", x); }
inline Glsl arcTangent(const Glsl& y, const Glsl& x) { return call("arcTangent", y, x); }
inline Quat<Glsl> slerp(const Quat<Glsl>& from, const Quat<Glsl>& to, const Glsl& share) {
  return quaternionNamed(
      define("vec4", "slerp(" + textOf(from) + "," + textOf(to) + "," + share.text() + ")"));
}

}  // namespace tw::describe

template <>
inline tw::describe::Glsl tw::splat<tw::describe::Glsl>(double value) {
  return value;
}
