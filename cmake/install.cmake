include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bearings)
install(TARGETS bearings EXPORT bearings-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/bearings TYPE INCLUDE)
install(EXPORT bearings-targets NAMESPACE bearings:: DESTINATION ${package_folder})
write_basic_package_version_file(bearings-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/bearings-config.cmake cmake/Findlibdeflate.cmake
        ${PROJECT_BINARY_DIR}/bearings-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(BEARINGS_COMMAND)
  install(TARGETS bearings_command)
endif()
if(BEARINGS_COMMAND AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT bearings.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:bearings_command> -DVERSION=${PROJECT_VERSION}
            -P ${CMAKE_CURRENT_LIST_DIR}/man_page.cmake
    DEPENDS bearings_command cmake/man_page.cmake cmake/bearings.1.in
    VERBATIM)
  add_custom_target(bearings_man_page ALL DEPENDS bearings.1)
  install(FILES ${PROJECT_BINARY_DIR}/bearings.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The bearings authors")
  set(CPACK_PACKAGE_DESCRIPTION "The bearings command, and its C++ library with a CMake package.")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_FILE_NAME
      bearings-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Users of the static library link these.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libdeflate-dev, zlib1g-dev")
  include(CPack)
endif()
