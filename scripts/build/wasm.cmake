# The targets under Emscripten. CMakeLists.txt includes this.
set(machine -msimd128 -fno-exceptions)
add_compile_options(${machine} -fno-threadsafe-statics)

# Links the core with embind and Emscripten's glue. At -O1 the linker leaves the wasm as the compiler made it, with
# its functions' names, which scripts/build/split.js needs. Memory ends at 2 GB, since web/ takes addresses as signed.
# The glue does without TextDecoder, which jsdom lacks and which is slow to construct.
function(add_core name)
  add_executable(${name} ${ARGN} ${core_sources} ${binding_sources})
  target_link_options(${name} PRIVATE
    ${machine} -O1 --profiling-funcs -Wl,--no-demangle -Wno-version-check
    -lembind -sEMBIND_AOT -sDYNAMIC_EXECUTION=0 -sEMBIND_STD_STRING_IS_UTF8=0
    -sMODULARIZE -sEXPORT_ES6 -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=web -sFILESYSTEM=0 -sTEXTDECODER=0 -sPOLYFILL=0
    -sINCOMING_MODULE_JS_API=wasmBinary,locateFile -sEXPORTED_RUNTIME_METHODS=HEAPU8,wasmExports
    -Wl,--wrap=emscripten_resize_heap
    -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sABORTING_MALLOC=0 -sMAXIMUM_MEMORY=2GB
    --js-library=${PROJECT_SOURCE_DIR}/cpp/bindings/boundary.js)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cpp/bindings/boundary.js)
  file(GENERATE OUTPUT ${name}.objects CONTENT "$<TARGET_OBJECTS:${name}>")
endfunction()

add_core(core)
target_compile_options(core PRIVATE -Os -flto)
# The stack is unchecked, and holds a block of times at each of 256 levels of nesting.
# wasm-opt is told that the first 1,024 bytes are unused.
target_link_options(core PRIVATE
  -sMALLOC=emmalloc -sGLOBAL_BASE=1024 -sSTACK_SIZE=1MB -sINITIAL_MEMORY=2MB --closure=1 --emit-tsd=core.d.ts)

# Files to compile for speed. List one only if a benchmark gains by more than its bytes cost.
# Their loops are SIMD already, and V8 unrolls them itself.
set(hot_sources
  cpp/pose/steps/list.cpp cpp/pose/steps/turn.cpp cpp/pose/matrix_block.cpp cpp/timing/walk.cpp cpp/timing/phase.cpp)
set_source_files_properties(${hot_sources} PROPERTIES
  COMPILE_OPTIONS "-O3;-fno-unroll-loops;-fno-vectorize;-fno-slp-vectorize")

add_core(sanitized EXCLUDE_FROM_ALL)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(sanitized PRIVATE -O1 ${sanitizers})
target_link_options(sanitized PRIVATE ${sanitizers} -sASSERTIONS=0 -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB)
# Or clang-tidy would check each file twice.
set_target_properties(sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
