# What `cmake --install` and the packages hold.
set(CMAKE_INSTALL_LIBDIR lib)
if(SKBUILD)
  # pip puts these folders of a wheel under the prefix of its environment.
  set(CMAKE_INSTALL_BINDIR ${SKBUILD_SCRIPTS_DIR})
  set(CMAKE_INSTALL_LIBDIR ${SKBUILD_DATA_DIR}/lib)
  set(CMAKE_INSTALL_DATAROOTDIR ${SKBUILD_DATA_DIR}/share)
elseif(WIN32)
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
endif()
include(GNUInstallDirs)

add_custom_command(OUTPUT example/game/data.bin example/known.txt example/answers.txt
  DEPENDS example/make-game COMMAND bash ${PROJECT_SOURCE_DIR}/example/make-game example)
add_custom_target(example_game ALL DEPENDS example/game/data.bin)
install(TARGETS unhash)

if(UNHASH_LIBRARY AND SKBUILD)
  # A wheel cannot hold a link.
  install(TARGETS unhash_library LIBRARY NAMELINK_SKIP
    PUBLIC_HEADER DESTINATION ${SKBUILD_NULL_DIR})
elseif(UNHASH_LIBRARY)
  include(CMakePackageConfigHelpers)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/unhash)
  install(TARGETS unhash_library EXPORT unhash INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT unhash NAMESPACE unhash:: FILE unhash-config.cmake DESTINATION ${package_folder})
  write_basic_package_version_file(unhash-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(FILES ${PROJECT_BINARY_DIR}/unhash-config-version.cmake DESTINATION ${package_folder})
endif()

if(WIN32)
  set(data_folder .)
  install(FILES example/unhash-demo.cmd TYPE BIN)
  install(DIRECTORY packaging/windows/ DESTINATION .)
  install(FILES packaging/nightly.toml DESTINATION .)
else()
  set(data_folder ${CMAKE_INSTALL_DATADIR}/unhash)
  # One search path serves the build and the install. CMake pads a path that it will rewrite with
  # empty entries, which make the loader take libraries from the current folder, such as a game's.
  set_target_properties(unhash PROPERTIES
    INSTALL_RPATH "$ORIGIN;$ORIGIN/../lib" BUILD_WITH_INSTALL_RPATH ON)
  install(PROGRAMS example/unhash-demo TYPE BIN)
  install(DIRECTORY packaging/ DESTINATION ${data_folder} USE_SOURCE_PERMISSIONS
    PATTERN windows EXCLUDE)

  # The program describes itself, so these two cannot go stale.
  add_custom_command(OUTPUT unhash.1 DEPENDS unhash COMMAND unhash manual > unhash.1)
  add_custom_command(OUTPUT unhash.bash DEPENDS unhash COMMAND unhash completion > unhash.bash)
  add_custom_target(self_description ALL DEPENDS unhash.1 unhash.bash)
  install(FILES ${PROJECT_BINARY_DIR}/unhash.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/unhash.bash RENAME unhash
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
install(DIRECTORY ${PROJECT_BINARY_DIR}/example hash/schemes DESTINATION ${data_folder})
install(DIRECTORY example/library DESTINATION ${data_folder}/example)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# These are compiled into the program, and their licences ask that their notices go with it.
foreach(package scowl libstb-dev libtomlplusplus-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package}.txt)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The unhash project")
set(CPACK_PACKAGE_DESCRIPTION "\
Many games store only hashes of their file names. unhash learns how a game
names its files, searches for the missing names on a GPU or a CPU, and scores
each match against chance.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS bash-completion)
include(CPack)
