# Under Emscripten this builds the wasm module; natively, the GoogleTest suite under sanitizers.
cmake_minimum_required(VERSION 3.22)
project(tweenwarp CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cpp/bindings/")
include_directories(cpp)
add_compile_options(-Wall -Wextra -Werror -ffp-contract=off -fno-math-errno -fno-strict-aliasing)

if(EMSCRIPTEN)
  include(scripts/build/wasm.cmake)
  include(scripts/build/describe.cmake)
else()
  find_package(GTest REQUIRED)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/native/*.cpp)
  # The tests have a list of pose kernels of their own, with one more.
  list(FILTER core_sources EXCLUDE REGEX "/cpp/pose/steps/list[.]cpp$")
  add_executable(native_tests ${core_sources} ${test_sources})
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(native_tests PRIVATE -g1 ${sanitizers})
  target_link_options(native_tests PRIVATE ${sanitizers})
  target_link_libraries(native_tests PRIVATE GTest::gtest_main)
endif()
