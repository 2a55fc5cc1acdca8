// Describes each kernel of a list, as a `Kernel` of web/timeline/motion/kernel.ts:
//
//   export const translateKernel = {
//     id: 1, closedForm: true, needsAnchor: false, hasLiveInputs: false,
//     params: ({ from, offset, local }: { ... }): Param[] => [...from, ...offset, Number(local)],
//   };
#pragma once

#include <cstdio>

#include "bindings/describe/describe.hpp"
#include "timing/kernel.hpp"

namespace tw::describe {

// A field's type in TypeScript, and the printf format of the expression that lists its params.
struct ParamSyntax {
  const char* type;
  const char* listed;
};

constexpr ParamSyntax syntaxOf(const double* /*field*/) { return {"number", "%s"}; }
constexpr ParamSyntax syntaxOf(const Switch* /*field*/) { return {"boolean", "Number(%s)"}; }
constexpr ParamSyntax syntaxOf(const Table* /*field*/) { return {"Iterable<number>", "...%s"}; }
template <int Width>
constexpr ParamSyntax syntaxOf(const Amount<Width>* /*field*/) {
  return {"readonly Param[]", "...%s"};
}
template <size_t Length>
constexpr ParamSyntax syntaxOf(const double (* /*field*/)[Length]) {
  return {"readonly number[]", "...%s"};
}

struct ParamField {
  template <class Params, class Type>
  ParamField(NamedParam<Params, Type> named)
      : name(named.name),
        offset(paramIndex(named.field) * sizeof(Param)),
        bytes(sizeof(Type)),
        syntax(syntaxOf(static_cast<const Type*>(nullptr))) {}

  const char* name;
  size_t offset, bytes;
  ParamSyntax syntax;
};

inline void checkOrder(const char* kernel, size_t bytes, std::initializer_list<ParamField> fields) {
  size_t offset = 0;
  for (const ParamField& field : fields) {
    if (field.offset != offset) fail(kernel, field.name, "is not the next field of Params");
    offset += field.bytes;
  }
  if (offset != bytes) fail(kernel, "TW_KERNEL", "leaves out the last field of Params");
}

inline void printParams(std::initializer_list<ParamField> fields) {
  if (fields.size() == 0) {
    std::puts("  params: (): Param[] => [],");
    return;
  }
  std::printf("  params: ({");
  for (const ParamField& field : fields) std::printf(" %s,", field.name);
  std::puts(" }: {");
  for (const ParamField& field : fields) std::printf("    %s: %s;\n", field.name, field.syntax.type);
  std::printf("  }): Param[] => [");
  for (const ParamField& field : fields) {
    std::printf(field.syntax.listed, field.name);
    std::printf(", ");
  }
  std::puts("],");
}

template <class Described>
void kernel(KernelId id) {
  using Params = Described::Params;
  const KernelTraits traits = Described::kTraits;
  const auto text = [](bool value) { return value ? "true" : "false"; };
  std::printf("\nexport const %sKernel = {\n  id: %u,\n", Described::kName, id);
  std::printf("  closedForm: %s,\n  needsAnchor: %s,\n  hasLiveInputs: %s,\n", text(traits.closedForm),
              text(traits.needsAnchor), text(traits.hasLiveInputs));
  if constexpr (requires { Described::kKeyed; }) {
    const size_t width = sizeof(Params{}.*Described::kKeyed) / sizeof(Param);
    std::printf("  keyed: [%d, %zu] as const,\n", paramIndex(Described::kKeyed), width);
  }
  Described::visitParams([](auto... fields) {
    checkOrder(Described::kName, std::is_empty_v<Params> ? 0 : sizeof(Params), {fields...});
    printParams({fields...});
  });
  std::puts("};");
}

template <class... Kernels>
void kernels(KernelList<Kernels...> list) {
  std::puts("\nimport type { Param } from '../timeline/extend.js';");
  (kernel<Kernels>(list.template idOf<Kernels>()), ...);
}

}  // namespace tw::describe
