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

# Only registry.c names the libraries, so a program that does not call tdb_open links just those
# that it names itself.
file(GLOB lookup_sources CONFIGURE_DEPENDS model/*.c model/operations/*.c libraries/*/lookup/*.c)
add_library(tunedb_lookup STATIC ${lookup_sources}
  support/arena.c support/error.c support/hash.c support/text.c
  support/text_search.c support/text_values.c support/versions.c
  store/file.c store/table.c
  libraries/database.c libraries/registry.c)
add_library(tunedb::lookup ALIAS tunedb_lookup)
tunedb_source_target(tunedb_lookup)

target_include_directories(tunedb_lookup PUBLIC "${public_headers}" PRIVATE "${generated}")
target_include_directories(tunedb_lookup SYSTEM PRIVATE "${generated}/system")

file(GLOB tools_sources CONFIGURE_DEPENDS
  support/*.c store/*.c workloads/*.c workloads/*/*.c libraries/*.c libraries/hooks/*.c
  libraries/*/tools/*.c machine/*.c generate/*.c generate/*/*.c analysis/*.c commands/*.c commands/*/*.c)
get_target_property(taken_sources tunedb_lookup SOURCES)
list(TRANSFORM taken_sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
list(REMOVE_ITEM tools_sources ${taken_sources})
add_library(tunedb_tools STATIC ${tools_sources})
add_library(tunedb::tools ALIAS tunedb_tools)
tunedb_source_target(tunedb_tools)
target_compile_definitions(tunedb_tools PRIVATE TDB_VERSION="${PROJECT_VERSION}")
target_link_libraries(tunedb_tools PUBLIC tunedb::lookup)
include("${PROJECT_SOURCE_DIR}/cmake/Parsers.cmake")
tunedb_link_parsers(tunedb_tools)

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
    OUTPUT_NAME tunedb_${name} LINKER_LANGUAGE C SOVERSION 2)
endfunction()

if(NOT EMSCRIPTEN)
  tunedb_shared_library(lookup)
  tunedb_shared_library(tools lookup)
  target_link_libraries(tunedb_tools_shared PRIVATE ${TUNEDB_PARSER_FLAGS})
  set(TUNEDB_PARSER_NAMES "${TUNEDB_PARSER_NAMES}" PARENT_SCOPE)

  find_package(ZLIB REQUIRED)
  find_package(Threads REQUIRED)
  file(GLOB native_sources CONFIGURE_DEPENDS cli/*.c)
  list(FILTER native_sources EXCLUDE REGEX "/main.c$")
  add_library(tunedb_native STATIC ${native_sources})
  tunedb_source_target(tunedb_native)
  set_target_properties(tunedb_native PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(tunedb_native PRIVATE _GNU_SOURCE)
  target_link_libraries(tunedb_native PUBLIC tunedb::tools PRIVATE ZLIB::ZLIB Threads::Threads)

  add_executable(tunedb cli/main.c)
  tunedb_source_target(tunedb)
  target_link_libraries(tunedb PRIVATE tunedb_native)
endif()
