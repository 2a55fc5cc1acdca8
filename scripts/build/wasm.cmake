# The targets under Emscripten. CMakeLists.txt includes this.
set(machine -msimd128 -fno-exceptions -fno-rtti)
add_compile_options(${machine} -fno-threadsafe-statics)
add_compile_definitions(EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
add_link_options(${machine} -Wno-version-check -sFILESYSTEM=0)
set(heap -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0)
set(with_glue -lembind -sMODULARIZE -sEXPORT_ES6 -sWASM_ASYNC_COMPILATION=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8)
# The linker's own output, without Emscripten's JavaScript. scripts/build/core.js takes it from there.
# Its --low-memory-unused needs the first 1,024 bytes empty; naming the base keeps Emscripten from putting the stack there.
set(bare -Os --oformat=bare -Wno-experimental -sGLOBAL_BASE=1024 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)

# The download is tight, so code is compiled for size, and the lane functions are force-inlined.
# -Oz also gives up all other inlining, so it is only for code that the benchmarks show to be no slower for it:
# on curves, timing and poses it saves under 1 kB, and makes instances 45% slower.
set(small -Os -flto)
set(smallest_sources ${core_sources} ${binding_sources})
list(FILTER smallest_sources INCLUDE REGEX "/cpp/(bindings/)?(base/memory|runtime|tween|sprite|timing/(crossings|program)|pose/(accumulate|matrix|path))[/.]")
set_source_files_properties(${smallest_sources} PROPERTIES COMPILE_OPTIONS -Oz)
# Values, paths and warps gain nothing from unrolled loops, and only the warps' loops over vertices need -Os.
file(GLOB_RECURSE rolled_sources cpp/value/*.cpp cpp/warp/*.cpp)
list(APPEND rolled_sources cpp/bindings/value.cpp cpp/bindings/warp.cpp cpp/pose/path.cpp)
set_source_files_properties(${rolled_sources} PROPERTIES COMPILE_OPTIONS -fno-unroll-loops)
list(FILTER rolled_sources EXCLUDE REGEX "/(lattice|lens|normals|ripple|loops|shaky|triples|twirl)[.]cpp$")
set_property(SOURCE ${rolled_sources} APPEND PROPERTY COMPILE_OPTIONS -Oz)

add_library(bindings OBJECT ${binding_sources})
target_compile_options(bindings PRIVATE ${small})

add_executable(core ${core_sources} cpp/bindings/standins/embind.cpp cpp/bindings/standins/heap.cpp
  $<TARGET_OBJECTS:bindings>)
target_compile_options(core PRIVATE ${small})
set_source_files_properties(cpp/bindings/standins/heap.cpp PROPERTIES COMPILE_OPTIONS "-Oz;-fno-lto;-fno-builtin")
# The stack is unchecked, and holds a block of times at each of 256 levels of nesting.
# Memory ends at 2 GB, since web/ takes addresses as signed and shifts them with `>>`.
target_link_options(core PRIVATE
  ${bare} ${heap} -sMALLOC=none -sSTACK_SIZE=1MB -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=2GB -Wl,-O0)

# Made only for core.d.ts, which embind writes.
add_executable(types $<TARGET_OBJECTS:bindings>)
target_link_options(types PRIVATE
  ${with_glue} -sASSERTIONS=0 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 --emit-tsd=core.d.ts)

foreach(coder pack unpack)
  add_executable(${coder} cpp/pack/${coder}.cpp)
  target_compile_options(${coder} PRIVATE -Oz)
  # scripts/build/pack/pack.js uses all from 19,000,000 on.
  target_link_options(${coder} PRIVATE ${bare} -sINITIAL_MEMORY=24MB -sMALLOC=none)
endforeach()
set_target_properties(core pack unpack PROPERTIES SUFFIX .linked)

# The core under the address and undefined-behaviour sanitizers, with Emscripten's own glue, which they need.
add_executable(sanitized EXCLUDE_FROM_ALL ${core_sources} ${binding_sources})
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(sanitized PRIVATE -O1 ${sanitizers})
target_link_options(sanitized PRIVATE
  -O1 --profiling-funcs ${sanitizers} ${with_glue} ${heap} -sSINGLE_FILE -sENVIRONMENT=web -sASSERTIONS=0
  -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB)
# Or clang-tidy would check each file twice.
set_target_properties(sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
