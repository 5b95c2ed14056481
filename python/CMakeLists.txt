# The library behind the Python module. Like the programs, it finds its data from its own place.
add_library(tunedb_python MODULE exports.c)
tunedb_source_target(tunedb_python)
target_link_libraries(tunedb_python PRIVATE tunedb_native)
target_link_options(tunedb_python PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
