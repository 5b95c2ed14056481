set(generated "${PROJECT_BINARY_DIR}/generated")
set(public_headers "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

include("${PROJECT_SOURCE_DIR}/cmake/Devices.cmake")
tunedb_compile_devices("${PROJECT_SOURCE_DIR}/db/devices.txt" "${generated}/devices.inc")

# The header is copied, because Emscripten must not see the rest of the system's folder.
find_file(TUNEDB_XXHASH_HEADER xxhash.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT TUNEDB_XXHASH_HEADER)
  message(FATAL_ERROR "xxhash.h is missing. Install libxxhash-dev (xxhash-devel on Fedora), "
                      "or pass -DTUNEDB_XXHASH_HEADER=/path/to/xxhash.h")
endif()
configure_file("${TUNEDB_XXHASH_HEADER}" "${generated}/system/xxhash.h" COPYONLY)

file(GLOB lookup_sources CONFIGURE_DEPENDS model/*.c libraries/*/lookup/*.c)
file(GLOB rocprim_sources libraries/rocprim/lookup/*.c)
add_library(tunedb_lookup STATIC ${lookup_sources}
  support/arena.c support/error.c support/hash.c support/text.c
  store/file.c store/table.c
  libraries/database.c libraries/registry.c)
add_library(tunedb::lookup ALIAS tunedb_lookup)
tunedb_source_target(tunedb_lookup)
# The library must stay small. -O3 pays only in the predictor's loops, and -O2 only on the way of a
# query. Nothing unwinds through it, as it never calls back.
target_compile_options(tunedb_lookup PRIVATE $<$<CONFIG:Release>:-O2 -fno-asynchronous-unwind-tables>
  $<$<C_COMPILER_ID:GNU>:-fno-align-jumps -fno-align-functions -freorder-blocks-algorithm=simple --param=vect-epilogues-nomask=0>)
set_source_files_properties(
  model/device.c model/device_facts.c model/problem.c model/type.c
  store/file.c store/table.c libraries/database.c
  libraries/best/lookup/predictor_open.c libraries/rocmlir/lookup/index.c
  libraries/hipblaslt/lookup/grid_map.c libraries/hipblaslt/lookup/index.c
  libraries/hipblaslt/lookup/library.c libraries/hipblaslt/lookup/selection.c
  ${rocprim_sources}
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
set_source_files_properties(libraries/best/lookup/features.c libraries/best/lookup/predictor.c
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
target_include_directories(tunedb_lookup PUBLIC "${public_headers}" PRIVATE "${generated}")
target_include_directories(tunedb_lookup SYSTEM PRIVATE "${generated}/system")

file(GLOB tools_sources CONFIGURE_DEPENDS
  libraries/*/tools/*.c libraries/*/commands/*.c workloads/*.c generate/*.c analysis/*.c commands/*.c)
add_library(tunedb_tools STATIC ${tools_sources}
  support/buffer.c support/cells.c support/edits.c support/escape.c support/folder.c support/host.c
  support/json.c support/lines.c support/names.c support/tally.c support/tokens.c
  support/yaml.c support/yaml_parser.c support/yaml_writer.c
  store/builder.c
  libraries/findings.c libraries/library_tools.c libraries/reading.c libraries/sentence.c
  libraries/settings.c libraries/sources.c libraries/space.c
  libraries/tools_registry.c)
add_library(tunedb::tools ALIAS tunedb_tools)
tunedb_source_target(tunedb_tools)
target_compile_definitions(tunedb_tools PRIVATE TDB_VERSION="${PROJECT_VERSION}")
target_link_libraries(tunedb_tools PUBLIC tunedb::lookup)
include("${PROJECT_SOURCE_DIR}/cmake/Yaml.cmake")
tunedb_link_yaml(tunedb_tools)

# The shared twin of a static library is made of its objects, and those of the others named.
function(tunedb_shared_library name)
  set_target_properties(tunedb_${name} PROPERTIES EXPORT_NAME ${name}
                        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_compile_options(tunedb_${name} PRIVATE -fno-semantic-interposition)
  add_library(tunedb_${name}_shared SHARED)
  add_library(tunedb::${name}_shared ALIAS tunedb_${name}_shared)
  foreach(part IN ITEMS ${name} ${ARGN})
    target_sources(tunedb_${name}_shared PRIVATE $<TARGET_OBJECTS:tunedb_${part}>)
  endforeach()
  target_include_directories(tunedb_${name}_shared INTERFACE "${public_headers}")
  set_target_properties(tunedb_${name}_shared PROPERTIES EXPORT_NAME ${name}_shared
    OUTPUT_NAME tunedb_${name} LINKER_LANGUAGE C VERSION ${PROJECT_VERSION} SOVERSION 0)
endfunction()

if(NOT EMSCRIPTEN)
  tunedb_shared_library(lookup)
  tunedb_shared_library(tools lookup)
  target_link_libraries(tunedb_tools_shared PRIVATE ${TUNEDB_YAML_FLAG})
  set(TUNEDB_YAML_FLAG "${TUNEDB_YAML_FLAG}" PARENT_SCOPE)

  find_package(ZLIB REQUIRED)
  find_package(Threads REQUIRED)
  add_library(tunedb_native STATIC cli/native.c cli/programs.c cli/reading.c cli/saving.c cli/server.c
    cli/threads.c)
  tunedb_source_target(tunedb_native)
  target_compile_definitions(tunedb_native PRIVATE _GNU_SOURCE)
  target_link_libraries(tunedb_native PUBLIC tunedb::tools PRIVATE ZLIB::ZLIB Threads::Threads)

  add_executable(tunedb cli/main.c)
  tunedb_source_target(tunedb)
  target_link_libraries(tunedb PRIVATE tunedb_native)
endif()
