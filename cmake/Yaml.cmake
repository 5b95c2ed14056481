# Links a target with libyaml: the system's natively, and its pinned source in WebAssembly.
# Without it a native build still works, but reads no YAML. Sets TUNEDB_YAML_FLAG to what
# links the system's shared one.
function(tunedb_link_yaml target)
  if(EMSCRIPTEN)
    set(archive "${PROJECT_BINARY_DIR}/../libyaml/libyaml_0.2.5.orig.tar.gz")
    if(NOT EXISTS "${archive}")
      message(FATAL_ERROR "${archive} is missing. `./run build` fetches it")
    endif()
    file(SHA256 "${archive}" checksum)
    if(NOT checksum STREQUAL "fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e")
      message(FATAL_ERROR "${archive} is not libyaml 0.2.5 as Debian has it. Delete it")
    endif()
    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${PROJECT_BINARY_DIR}")
    set(root "${PROJECT_BINARY_DIR}/libyaml-0.2.5")
    add_library(tunedb_yaml STATIC
      "${root}/src/api.c" "${root}/src/reader.c" "${root}/src/scanner.c" "${root}/src/parser.c")
    target_include_directories(tunedb_yaml SYSTEM PUBLIC "${root}/include")
    target_compile_definitions(tunedb_yaml PRIVATE _GNU_SOURCE NDEBUG YAML_VERSION_MAJOR=0
      YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")
    target_link_libraries(${target} PRIVATE tunedb_yaml)
  else()
    # Linked statically where it can be, so that the programs also run on nodes that lack it.
    find_library(TUNEDB_YAML_LIBRARY NAMES libyaml.a yaml)
    find_path(TUNEDB_YAML_HEADERS yaml.h)
    if(NOT TUNEDB_YAML_LIBRARY OR NOT TUNEDB_YAML_HEADERS)
      message(STATUS "libyaml is missing, so this build reads no logic files")
      return()
    endif()
    target_include_directories(${target} SYSTEM PRIVATE "${TUNEDB_YAML_HEADERS}")
    target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${TUNEDB_YAML_LIBRARY}>"
                          $<INSTALL_INTERFACE:yaml>)
    get_filename_component(folder "${TUNEDB_YAML_LIBRARY}" DIRECTORY)
    set(TUNEDB_YAML_FLAG "-L${folder}" -lyaml PARENT_SCOPE)
  endif()
  target_compile_definitions(${target} PRIVATE TDB_HAS_LIBYAML)
endfunction()
