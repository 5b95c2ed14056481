set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_library(tunedb_testing STATIC support/check.c support/fixture.c)
target_include_directories(tunedb_testing PUBLIC . "${PROJECT_SOURCE_DIR}/core")
target_link_libraries(tunedb_testing PUBLIC tunedb::tools)

add_library(tunedb_fuzz_targets STATIC fuzz/seeds.c fuzz/targets.c fuzz/worker_targets.c)
target_compile_definitions(tunedb_fuzz_targets PUBLIC FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds")
target_link_libraries(tunedb_fuzz_targets PUBLIC tunedb_testing tunedb_worker_parts)

# Only clang can link it, so elsewhere it is just compiled.
add_library(tunedb_fuzzer_entry OBJECT fuzz/fuzzer.c)
target_link_libraries(tunedb_fuzzer_entry PUBLIC tunedb_fuzz_targets)
if(TUNEDB_SANITIZE STREQUAL "fuzzer")
  add_executable(fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  target_link_libraries(fuzzer PRIVATE tunedb_fuzzer_entry -fsanitize=fuzzer)
endif()

# Programs that link this see every allocation of the core.
add_library(tunedb_counted_allocations OBJECT support/allocations.c)
target_link_options(tunedb_counted_allocations INTERFACE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

file(GLOB test_sources CONFIGURE_DEPENDS c/*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(test_${name} "${source}")
  target_link_libraries(test_${name} PRIVATE tunedb_fuzz_targets tunedb_counted_allocations)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()
# These run thousands of small commands, and their cost makes CTest start them first. ASan's
# quarantine need only outlast one command. For whole stacks of allocations, run the program itself.
set_tests_properties(failures slips PROPERTIES LABELS exhaustive COST 100
  ENVIRONMENT ASAN_OPTIONS=quarantine_size_mb=32:malloc_context_size=2)

foreach(name IN ITEMS lookup logic installed)
  add_executable(bench_${name} bench/${name}.c)
  target_compile_definitions(bench_${name} PRIVATE _GNU_SOURCE)
  target_link_libraries(bench_${name} PRIVATE tunedb_testing tunedb_native tunedb_counted_allocations)
endforeach()

# The lookup benchmark and the command line again, with no vectors in the networks.
set_source_files_properties(bench/multiply_scalar.c PROPERTIES COMPILE_OPTIONS
                            "-fno-tree-vectorize;-fno-tree-slp-vectorize")
add_executable(bench_lookup_scalar bench/lookup.c bench/multiply_scalar.c)
target_compile_definitions(bench_lookup_scalar PRIVATE _GNU_SOURCE)
add_executable(tunedb_scalar ../core/cli/main.c bench/multiply_scalar.c)
target_link_libraries(bench_lookup_scalar PRIVATE tunedb_testing tunedb_native tunedb_counted_allocations)
target_link_libraries(tunedb_scalar PRIVATE tunedb_testing tunedb_native)

foreach(name IN ITEMS print_resources print_damage)
  add_executable(${name} support/${name}.c)
  target_link_libraries(${name} PRIVATE tunedb_testing tunedb_worker_parts)
endforeach()

add_library(failing_disk MODULE support/failing_disk.c)
target_compile_definitions(failing_disk PRIVATE _GNU_SOURCE)

find_path(TUNEDB_HIP_HEADERS hip/hiprtc.h)
if(TUNEDB_HIP_HEADERS AND NOT TUNEDB_SANITIZE)
  add_library(mock_hip MODULE support/mock_hip.c support/hip_types.c)
  target_compile_definitions(mock_hip PRIVATE __HIP_PLATFORM_AMD__)
  target_include_directories(mock_hip PRIVATE ../core ../core/include ../native-worker)
  target_include_directories(mock_hip SYSTEM PRIVATE "${TUNEDB_HIP_HEADERS}")
endif()

# The tests compile this themselves, as three libraries. The linter takes its options from here.
add_library(mock_blas OBJECT EXCLUDE_FROM_ALL support/mock_blas.c)
target_include_directories(mock_blas PRIVATE ../native-worker)
