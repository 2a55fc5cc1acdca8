#include <gtest/gtest.h>

#include <stdexcept>

#include "base/shared.hpp"

namespace tw {

// In wasm this throws a JavaScript Error.
void rejectHandle(double /*handle*/, const char* kind) { throw std::invalid_argument(kind); }

namespace {

struct Pet : Shared {
  static constexpr HandleKind<Pet> kKind{"Pet"};
};

struct Cat : Pet {
  static constexpr HandleKind<Cat> kKind{"Pet.Cat"};
};

struct Petal : Shared {
  static constexpr HandleKind<Petal> kKind{"Petal"};
};

TEST(Handle, NamesItsOwnClassAndItsBases) {
  auto* object = new Cat;
  const Handle<Cat> cat = publish(object);
  EXPECT_EQ(resolve(cat), object);
  EXPECT_EQ(resolve(Handle<Pet>{cat.number}), object);
  releaseHandle(cat);
}

TEST(Handle, NamesNoOtherClass) {
  const Handle<Pet> pet = publish(new Pet);
  const Handle<Petal> petal = publish(new Petal);
  EXPECT_THROW(resolve(Handle<Cat>{pet.number}), std::invalid_argument);
  EXPECT_THROW(resolve(Handle<Petal>{pet.number}), std::invalid_argument);
  EXPECT_THROW(resolve(Handle<Pet>{petal.number}), std::invalid_argument);
  releaseHandle(pet);
  releaseHandle(petal);
}

TEST(Handle, StaysStaleWhenItsSlotIsReused) {
  const Handle<Pet> first = publish(new Pet);
  releaseHandle(first);
  const Handle<Pet> second = publish(new Pet);
  EXPECT_EQ(lookUp(first), nullptr);
  EXPECT_FALSE(retainHandle(first));
  EXPECT_THROW(releaseHandle(first), std::invalid_argument);
  releaseHandle(second);
}

}  // namespace
}  // namespace tw
