# A standalone module for our own loader; none of Emscripten's JavaScript is used.
add_executable(tunedb_wasm exports.c)
tunedb_source_target(tunedb_wasm)
target_link_libraries(tunedb_wasm PRIVATE tunedb::tools)
target_link_options(tunedb_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                    -sMAXIMUM_MEMORY=4GB -sTOTAL_STACK=1048576 -sERROR_ON_UNDEFINED_SYMBOLS=0
                    -sWARN_ON_UNDEFINED_SYMBOLS=0)
set_target_properties(tunedb_wasm PROPERTIES
  OUTPUT_NAME tunedb
  SUFFIX .wasm
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/../share/tunedb")
