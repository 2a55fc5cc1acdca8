# Writes web/<folder>/generated.ts from each cpp/bindings/describe/<folder>.cpp.
file(GLOB descriptions CONFIGURE_DEPENDS cpp/bindings/describe/*.cpp)
add_executable(describe ${descriptions})
set_target_properties(describe PROPERTIES SUFFIX .cjs)
# A description may name private fields, and those of classes with virtual functions.
target_compile_options(describe PRIVATE -O0 -fno-access-control -Wno-invalid-offsetof)
target_link_options(describe PRIVATE -O0 -sASSERTIONS=0 -sENVIRONMENT=node -sMALLOC=emmalloc)

list(FILTER descriptions EXCLUDE REGEX "/describe[.]cpp$")
foreach(description ${descriptions})
  cmake_path(GET description STEM folder)
  set(module ${PROJECT_SOURCE_DIR}/web/${folder}/generated.ts)
  add_custom_command(OUTPUT ${module} COMMAND describe ${folder} > ${module} DEPENDS describe)
  list(APPEND generated_modules ${module})
endforeach()
add_custom_target(generated ALL DEPENDS ${generated_modules})
