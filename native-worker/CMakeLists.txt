file(GLOB worker_sources CONFIGURE_DEPENDS */*.c)
list(FILTER worker_sources EXCLUDE REGEX "/(ask|stand_in)/[^/]*$")
add_library(tunedb_worker_parts STATIC ${worker_sources})
tunedb_source_target(tunedb_worker_parts)
target_include_directories(tunedb_worker_parts PUBLIC .)
target_compile_definitions(tunedb_worker_parts PUBLIC _GNU_SOURCE
                           PRIVATE TDB_STAND_IN_FILE="libtunedb_stand_in.so")
# Notes and messages are cut to fit on purpose.
target_compile_options(tunedb_worker_parts PRIVATE $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
target_link_libraries(tunedb_worker_parts PUBLIC tunedb_native ${CMAKE_DL_LIBS} m)

add_executable(tunedb-worker main.c)
tunedb_source_target(tunedb-worker)
target_link_libraries(tunedb-worker PRIVATE tunedb_worker_parts)

# The build folder is laid out like a prefix, in which the worker finds its kernels.
file(GLOB_RECURSE shared_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" kernels/* *.sbatch)
foreach(name IN LISTS shared_files)
  configure_file("${name}" "${PROJECT_BINARY_DIR}/share/tunedb/${name}" COPYONLY)
endforeach()

# tunedb-ask and the stand-in for HIP lie together, where tunedb finds them from its own place.
set(helpers "${PROJECT_BINARY_DIR}/libexec/tunedb")
file(GLOB stand_in_sources CONFIGURE_DEPENDS stand_in/*.c)
add_library(tunedb_stand_in SHARED ${stand_in_sources})
tunedb_source_target(tunedb_stand_in)
target_include_directories(tunedb_stand_in PRIVATE .)
target_compile_definitions(tunedb_stand_in PRIVATE _GNU_SOURCE)
target_link_options(tunedb_stand_in PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/stand_in/versions.map")
find_package(Threads REQUIRED)
target_link_libraries(tunedb_stand_in PRIVATE Threads::Threads)
set_target_properties(tunedb_stand_in PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${helpers}")
file(MAKE_DIRECTORY "${helpers}/stand-in")
foreach(name IN ITEMS libamdhip64.so.6 libamdhip64.so.7 libroctx64.so.4 librocm_smi64.so.1)
  file(CREATE_LINK ../libtunedb_stand_in.so "${helpers}/stand-in/${name}" SYMBOLIC)
endforeach()

file(GLOB ask_sources CONFIGURE_DEPENDS ask/*.c)
add_executable(tunedb-ask ${ask_sources})
tunedb_source_target(tunedb-ask)
target_link_libraries(tunedb-ask PRIVATE tunedb_worker_parts tunedb_stand_in)
set_target_properties(tunedb-ask PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${helpers}"
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
