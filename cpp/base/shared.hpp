// Reference-counted objects, and the handles by which TypeScript names them.
#pragma once

#include "base/memory.hpp"

namespace tw {

// Each class that has handles declares `static constexpr HandleKind<Itself> kKind{"Name"}`. A subclass
// extends the name of its base, as in "Stack.Value", so that its handles are accepted for the base too.
template <class T>
struct HandleKind {
  const char* name;
};

class Shared : public Allocated {
 public:
  static constexpr HandleKind<Shared> kKind{""};

  Shared() = default;
  Shared(const Shared&) = delete;
  Shared& operator=(const Shared&) = delete;
  virtual ~Shared();

  void retain() { ++references_; }
  void release();

 private:
  friend double publishAs(Shared* object, const char* kind);

  // The creator holds the first reference.
  uint32_t references_ = 1;
  uint32_t slot_ = 0;
};

constexpr int kHandleIndexBits = 26;

template <class T>
struct Handle {
  // A slot's index plus its generation times 2^26, so that a stale handle is caught. 0 is no handle.
  double number;

  explicit operator bool() const { return number != 0; }
  // Any handle is one to a Shared.
  operator Handle<Shared>() const
    requires(!std::is_same_v<T, Shared>)
  {
    return {number};
  }
};

template <class T>
constexpr const char* kindOf() {
  static_assert(std::is_same_v<decltype(T::kKind), const HandleKind<T>>,
                "the class must declare its own kKind");
  return T::kKind.name;
}

double publishAs(Shared* object, const char* kind);
Shared* lookUpAs(double handle, const char* kind);
// Abandons the call into the core, with a JavaScript Error. The bindings define it.
[[noreturn]] void rejectHandle(double handle, const char* kind);

// Gives a new object a handle, which takes over the creator's reference. If `object` is null, or memory
// runs out (the object is then released), there is no handle.
template <class T>
Handle<T> publish(T* object) {
  return {publishAs(object, kindOf<T>())};
}

// Null unless the handle names a live T.
template <class T>
T* lookUp(Handle<T> handle) {
  return static_cast<T*>(lookUpAs(handle.number, kindOf<T>()));
}

// Never null: any other handle is rejected. No destructor runs then, so call this before changing anything.
template <class T>
T* resolve(Handle<T> handle) {
  T* object = lookUp(handle);
  if (!object) rejectHandle(handle.number, kindOf<T>());
  return object;
}

// Takes another reference; false if the object is gone.
bool retainHandle(Handle<Shared> handle);
void releaseHandle(Handle<Shared> handle);
// The table's slots are reused but never freed, so leak checks leave them out.
size_t handleTableBytes();

// Holds one reference.
template <class T>
class Ref {
 public:
  Ref() = default;
  Ref(const Ref&) = delete;
  Ref& operator=(const Ref&) = delete;
  ~Ref() { reset(); }

  void reset(T* object = nullptr) {
    if (object) object->retain();
    if (object_) object_->release();
    object_ = object;
  }
  T* get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }

 private:
  T* object_ = nullptr;
};

}  // namespace tw
