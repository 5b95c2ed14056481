# What `cmake --install` and CPack hand out. No installed file names the prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The programs find their data from their own place, so these three folders are fixed.
install(TARGETS tunedb tunedb-worker DESTINATION bin)
install(TARGETS tunedb-ask tunedb_stand_in DESTINATION libexec/tunedb)
install(DIRECTORY "${PROJECT_BINARY_DIR}/libexec/tunedb/stand-in" DESTINATION libexec/tunedb)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/tunedb" DESTINATION share
        PATTERN tunedb.wasm EXCLUDE)

install(TARGETS tunedb_lookup tunedb_tools tunedb_lookup_shared tunedb_tools_shared EXPORT tunedb
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/core/include/tunedb" TYPE INCLUDE)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tunedb")
write_basic_package_version_file(tunedb-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT tunedb NAMESPACE tunedb:: FILE tunedb-config.cmake DESTINATION "${package_folder}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tunedb-config-version.cmake"
        DESTINATION "${package_folder}")

function(tunedb_pkg_config name library static_libraries)
  file(RELATIVE_PATH headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
       "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(tunedb.pc.in ${name}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc"
          DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
list(TRANSFORM TUNEDB_PARSER_NAMES PREPEND -l)
list(JOIN TUNEDB_PARSER_NAMES " " parsers)
tunedb_pkg_config(tunedb tunedb_tools "-ltunedb_lookup ${parsers}")
tunedb_pkg_config(tunedb-lookup tunedb_lookup "")

set(manuals "${CMAKE_CURRENT_BINARY_DIR}/man1")
add_custom_command(OUTPUT "${manuals}/tunedb.1"
  COMMAND "${CMAKE_COMMAND}" "-DPROGRAMS=$<TARGET_FILE_DIR:tunedb>" "-DFOLDER=${manuals}"
          -DVERSION=${PROJECT_VERSION} -P "${CMAKE_CURRENT_SOURCE_DIR}/Manuals.cmake"
  DEPENDS tunedb tunedb-worker Manuals.cmake
  VERBATIM)
add_custom_target(tunedb_manuals ALL DEPENDS "${manuals}/tunedb.1")
install(DIRECTORY "${manuals}" TYPE MAN)

foreach(program IN ITEMS tunedb tunedb-worker)
  install(FILES completions/tunedb.bash RENAME ${program}
          DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(FILES completions/tunedb.fish RENAME ${program}.fish
          DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
endforeach()
foreach(folder IN ITEMS site-functions vendor-completions)
  install(FILES completions/tunedb.zsh RENAME _tunedb
          DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/${folder}")
endforeach()

install(FILES ../README.md ../LICENSE ../NOTICE TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The tunedb authors")
set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
set(CPACK_PACKAGE_DESCRIPTION "It shows what rocMLIR, hipBLASLt and rocPRIM choose from their tuning
tables, finds the holes, tunes what is missing and writes better tables.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, xdg-utils")
include(CPack)
