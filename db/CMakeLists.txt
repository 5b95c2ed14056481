# The bundled database, which serves commands that are given no source.
file(GLOB measurements CONFIGURE_DEPENDS measurements/*.debug.gz)
set(lists "${CMAKE_CURRENT_SOURCE_DIR}/starting-lists.txt")
set(bundled "${PROJECT_BINARY_DIR}/share/tunedb/bundled.tdb")
add_custom_command(OUTPUT "${bundled}"
  COMMAND tunedb gen ${measurements} --base "${lists}" -o "${bundled}"
  DEPENDS tunedb ${measurements} "${lists}"
  VERBATIM)
add_custom_target(tunedb_bundled ALL DEPENDS "${bundled}")
