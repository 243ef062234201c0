# What `cmake --install` installs, and the Debian package that `cpack` makes of it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(libraries nihilo_library nihilo_static)
if(TARGET nihilo_shared)
  list(APPEND libraries nihilo_shared)
endif()
install(TARGETS ${libraries} EXPORT nihilo INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/nihilo.h TYPE INCLUDE)
if(TARGET nihilo)
  install(TARGETS nihilo)
endif()

install(FILES README.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC PATTERN node_modules EXCLUDE PATTERN build EXCLUDE)
# The library has no network inside, so apps take theirs from here.
file(GLOB networks CONFIGURE_DEPENDS nets/*.nnue)
install(FILES ${networks} DESTINATION ${CMAKE_INSTALL_DATADIR}/nihilo/nets)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nihilo)
install(EXPORT nihilo NAMESPACE nihilo:: FILE nihilo-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(nihilo-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/nihilo-config-version.cmake DESTINATION ${package_folder})

# The pkg-config file finds the headers from its own place, so the installed tree can move.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM NIHILO_CXX_LIBRARIES PREPEND -l REGEX "^[^-/]" OUTPUT_VARIABLE private_libraries)
list(JOIN private_libraries " " private_libraries)
configure_file(cmake/nihilo.pc.in nihilo.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/nihilo.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Nihilo maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The nihilo program, which trains and plays NNUE engines for board games, and\nlibnihilo, which puts them into apps.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
