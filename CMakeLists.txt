cmake_minimum_required(VERSION 3.18)
project(tunedb VERSION 0.1.0 LANGUAGES C)

option(TUNEDB_STRICT "Treat warnings as errors" OFF)
option(TUNEDB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  option(TUNEDB_TESTS "Build the tests and benchmarks" ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# Without contraction, floating point gives the same bits natively and in WebAssembly. Ignoring
# traps changes no result, and lets comparisons be vectorised.
add_compile_options(-ffp-contract=off -fno-trapping-math)
if(EMSCRIPTEN)
  add_compile_options(-flto)
  add_link_options(-flto)
endif()
if(TUNEDB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# Gives a target of the product its warnings and the core's private headers.
function(tunedb_source_target target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         $<$<BOOL:${TUNEDB_STRICT}>:-Werror>)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/core")
endfunction()

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
  return()
endif()
add_subdirectory(db)
add_subdirectory(native-worker)
if(TUNEDB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
