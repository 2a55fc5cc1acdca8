// Prints the TypeScript module for the folder of web/ that its argument names.
#include "bindings/describe/describe.hpp"

#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace tw::describe {
namespace {

const Description* descriptions = nullptr;

void printMember(const char* name, double value) {
  if (name[0] == 'k' && std::isupper(name[1])) ++name;
  std::printf("  ");
  for (bool startsWord = true; *name; ++name) {
    if (std::isalnum(*name)) std::putchar(startsWord ? std::toupper(*name) : *name);
    startsWord = !std::isalnum(*name);
  }
  if (std::isinf(value)) {
    std::printf(" = %sInfinity,\n", value < 0 ? "-" : "");
  } else {
    std::printf(" = %.17g,\n", value);
  }
}

void openEnum(const char* name, const char* suffix = "") {
  std::printf("\nexport const enum %s%s {\n", name, suffix);
}

void closeEnum() { std::puts("}"); }

}  // namespace

Description::Description(const char* folder, void (*print)())
    : folder(folder), print(print), next(descriptions) {
  descriptions = this;
}

void fail(const char* owner, const char* member, const char* problem) {
  std::fprintf(stderr, "%s: %s %s\n", owner, member, problem);
  std::exit(1);
}

void enumeration(const char* name, std::initializer_list<Constant> members) {
  openEnum(name);
  for (const Constant& member : members) printMember(member.name, member.value);
  closeEnum();
}

void offsetsInUnits(const char* name, size_t unitBytes, const Layout& layout) {
  const auto printInUnits = [&](const char* member, size_t bytes) {
    if (bytes % unitBytes) fail(name, member, "is not a whole number of units");
    const size_t units = bytes / unitBytes;
    printMember(member, units);
  };
  openEnum(name);
  for (const Field& field : layout.fields) {
    if (unitBytes > 1 && field.numberBytes && field.numberBytes != unitBytes)
      fail(name, field.name, "is a number of another size than the unit");
    printInUnits(field.name, field.offset);
  }
  printInUnits("Sizeof", layout.bytes);
  closeEnum();
}

void bitFields(const char* name, std::initializer_list<BitField> fields) {
  openEnum(name, "Mask");
  // Signed, like the results of JavaScript's bit operators.
  for (const BitField& field : fields) printMember(field.name, static_cast<int32_t>(field.mask));
  closeEnum();
  openEnum(name, "Shift");
  for (const BitField& field : fields) printMember(field.name, __builtin_ctz(field.mask));
  closeEnum();
}

}  // namespace tw::describe

int main(int count, char** arguments) {
  using namespace tw::describe;
  const char* folder = count > 1 ? arguments[1] : "";
  for (const Description* each = descriptions; each; each = each->next) {
    if (std::strcmp(each->folder, folder) != 0) continue;
    std::printf("// The build writes this file from cpp/bindings/describe/%s.cpp. Do not edit it.\n", folder);
    each->print();
    return 0;
  }
  fail("describe", folder, "has no TW_DESCRIBE");
}
