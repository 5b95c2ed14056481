# The parsers of other people's formats. Natively each is the system's, and a build without one works
# but does not read that format. WebAssembly compiles their pinned sources, which `./run` fetches.
# TUNEDB_PARSER_NAMES collects the names by which the system's are linked, statically too, and
# TUNEDB_PARSER_FLAGS the flags of the shared ones.

function(tunedb_unpack_source archive_name expected_checksum)
  set(archive "${PROJECT_BINARY_DIR}/../sources/${archive_name}")
  if(NOT EXISTS "${archive}")
    message(FATAL_ERROR "${archive} is missing. `./run build` fetches it")
  endif()
  file(SHA256 "${archive}" checksum)
  if(NOT checksum STREQUAL expected_checksum)
    message(FATAL_ERROR "${archive} is not as Debian has it. Delete it")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${PROJECT_BINARY_DIR}")
endfunction()

function(tunedb_build_yaml target)
  tunedb_unpack_source(libyaml_0.2.5.orig.tar.gz
                       fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e)
  set(root "${PROJECT_BINARY_DIR}/libyaml-0.2.5")
  add_library(tunedb_yaml STATIC
    "${root}/src/api.c" "${root}/src/reader.c" "${root}/src/scanner.c" "${root}/src/parser.c")
  target_include_directories(tunedb_yaml SYSTEM PUBLIC "${root}/include")
  target_compile_definitions(tunedb_yaml INTERFACE TDB_HAS_LIBYAML PRIVATE _GNU_SOURCE NDEBUG
    YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")
  target_link_libraries(${target} PRIVATE tunedb_yaml)
endfunction()

function(tunedb_build_yajl target)
  tunedb_unpack_source(yajl_2.1.0.orig.tar.gz
                       3fb73364a5a30efe615046d07e6db9d09fd2b41c763c5f7d3bfb121cd5c5ac5a)
  set(root "${PROJECT_BINARY_DIR}/yajl-2.1.0")
  file(COPY "${root}/src/api/" DESTINATION "${root}/include/yajl")
  set(sources yajl.c yajl_alloc.c yajl_buf.c yajl_encode.c yajl_lex.c yajl_parser.c)
  list(TRANSFORM sources PREPEND "${root}/src/")
  add_library(tunedb_yajl STATIC ${sources})
  target_include_directories(tunedb_yajl SYSTEM PUBLIC "${root}/include")
  # The module imports no way to exit.
  target_compile_definitions(tunedb_yajl INTERFACE TDB_HAS_YAJL PRIVATE NDEBUG abort=__builtin_trap)
  target_link_libraries(${target} PRIVATE tunedb_yajl)
endfunction()

# Only its parser's template is used, which is all in headers.
function(tunedb_unpack_msgpack target)
  tunedb_unpack_source(msgpack-c_4.0.0.orig.tar.gz
                       420fe35e7572f2a168d17e660ef981a589c9cbe77faa25eb34a520e1fcc032c8)
  set(root "${PROJECT_BINARY_DIR}/msgpack-c-4.0.0")
  set(MSGPACK_ENDIAN_BIG_BYTE 0)
  set(MSGPACK_ENDIAN_LITTLE_BYTE 1)
  configure_file("${root}/cmake/sysdep.h.in" "${root}/include/msgpack/sysdep.h" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE "${root}/include")
  target_compile_definitions(${target} PRIVATE TDB_HAS_MSGPACK)
endfunction()

function(tunedb_find_msgpack target)
  find_path(TUNEDB_MSGPACK_HEADERS msgpack/unpack_template.h)
  if(TUNEDB_MSGPACK_HEADERS)
    target_include_directories(${target} SYSTEM PRIVATE "${TUNEDB_MSGPACK_HEADERS}")
    target_compile_definitions(${target} PRIVATE TDB_HAS_MSGPACK)
  else()
    message(STATUS "msgpack-c is missing, so this build reads no installed tables")
  endif()
endfunction()

function(tunedb_build_zlib target)
  tunedb_unpack_source(zlib_1.2.13.dfsg.orig.tar.bz2
                       71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1)
  set(root "${PROJECT_BINARY_DIR}/zlib-1.2.13.dfsg")
  set(sources adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
  list(TRANSFORM sources PREPEND "${root}/")
  add_library(tunedb_zlib STATIC ${sources})
  target_include_directories(tunedb_zlib SYSTEM PUBLIC "${root}")
  target_compile_definitions(tunedb_zlib INTERFACE TDB_HAS_ZLIB PRIVATE Z_TESTN=1)
  target_link_libraries(${target} PRIVATE tunedb_zlib)
endfunction()

# Links statically where it can, so that the programs also run on nodes that lack the library.
macro(tunedb_link_system_parser target key name archive header definition)
  find_library(TUNEDB_${key}_LIBRARY NAMES ${archive} ${name})
  find_path(TUNEDB_${key}_HEADERS ${header})
  if(TUNEDB_${key}_LIBRARY AND TUNEDB_${key}_HEADERS)
    target_include_directories(${target} SYSTEM PRIVATE "${TUNEDB_${key}_HEADERS}")
    target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${TUNEDB_${key}_LIBRARY}>"
                          $<INSTALL_INTERFACE:${name}>)
    target_compile_definitions(${target} PRIVATE ${definition})
    get_filename_component(folder "${TUNEDB_${key}_LIBRARY}" DIRECTORY)
    # YAJL's static library has another name than its shared one.
    get_filename_component(stem "${TUNEDB_${key}_LIBRARY}" NAME_WE)
    string(REGEX REPLACE "^lib" "" found_name "${stem}")
    list(APPEND TUNEDB_PARSER_NAMES ${found_name})
    list(APPEND TUNEDB_PARSER_FLAGS "-L${folder}" -l${name})
  else()
    message(STATUS "lib${name} is missing, so this build reads no ${key}")
  endif()
endmacro()

macro(tunedb_link_parsers target)
  if(EMSCRIPTEN)
    tunedb_build_yaml(${target})
    tunedb_build_yajl(${target})
    tunedb_build_zlib(${target})
    tunedb_unpack_msgpack(${target})
  else()
    tunedb_link_system_parser(${target} YAML yaml libyaml.a yaml.h TDB_HAS_LIBYAML)
    tunedb_link_system_parser(${target} JSON yajl libyajl_s.a yajl/yajl_parse.h TDB_HAS_YAJL)
    tunedb_link_system_parser(${target} ZLIB z libz.so zlib.h TDB_HAS_ZLIB)
    tunedb_find_msgpack(${target})
  endif()
endmacro()
