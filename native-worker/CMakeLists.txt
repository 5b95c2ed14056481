file(GLOB worker_sources CONFIGURE_DEPENDS */*.c)
add_library(tunedb_worker_parts STATIC ${worker_sources})
tunedb_source_target(tunedb_worker_parts)
target_include_directories(tunedb_worker_parts PUBLIC .)
target_compile_definitions(tunedb_worker_parts PUBLIC _GNU_SOURCE)
# Notes and messages are cut to fit on purpose.
target_compile_options(tunedb_worker_parts PRIVATE $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
target_link_libraries(tunedb_worker_parts PUBLIC tunedb_native ${CMAKE_DL_LIBS})

add_executable(tunedb-worker main.c)
tunedb_source_target(tunedb-worker)
target_link_libraries(tunedb-worker PRIVATE tunedb_worker_parts)

# The build folder is laid out like a prefix, in which the worker finds its kernels.
file(GLOB_RECURSE shared_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" kernels/* *.sbatch)
foreach(name IN LISTS shared_files)
  configure_file("${name}" "${PROJECT_BINARY_DIR}/share/tunedb/${name}" COPYONLY)
endforeach()
