# What `cmake --install` puts in place, and the Debian package that CPack makes of it.

include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/backtrack)

install(TARGETS backtrack_library EXPORT backtrack-targets)
install(DIRECTORY include/backtrack TYPE INCLUDE)
install(EXPORT backtrack-targets NAMESPACE backtrack:: DESTINATION ${package_directory})
write_basic_package_version_file(backtrack-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/backtrack-config.cmake ${PROJECT_BINARY_DIR}/backtrack-config-version.cmake
        DESTINATION ${package_directory})

# Paths are relative to the file itself, since the prefix may be chosen at installation.
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/backtrack.pc.in backtrack.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/backtrack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT BACKTRACK_PROGRAM)
  return()
endif()

install(TARGETS backtrack)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN *.scd EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The backtrack authors")
set(CPACK_PACKAGE_DESCRIPTION
    "A command-line program, and the static library and headers that it is built on.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libutf8proc-dev) # to link against the library
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "graphviz, parallel")
include(CPack)

# The rest is written by a tool that must run on the build machine.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  return()
endif()
add_executable(reference tools/reference.c)
backtrack_configure(reference)
target_link_libraries(reference PRIVATE backtrack_program)

function(backtrack_add_completion shell directory name)
  add_custom_command(OUTPUT completion.${shell} COMMAND reference ${shell} completion.${shell}
                     DEPENDS reference)
  add_custom_target(completion_${shell} ALL DEPENDS completion.${shell})
  install(FILES ${PROJECT_BINARY_DIR}/completion.${shell}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/${directory} RENAME ${name})
endfunction()

set(BACKTRACK_ZSH_DIRECTORY site-functions CACHE STRING "Under share/zsh; Debian's is vendor-completions")
backtrack_add_completion(bash bash-completion/completions backtrack)
backtrack_add_completion(zsh zsh/${BACKTRACK_ZSH_DIRECTORY} _backtrack)
backtrack_add_completion(fish fish/vendor_completions.d backtrack.fish)

find_program(SCDOC scdoc)
if(NOT SCDOC)
  message(STATUS "No scdoc, so no manual page")
  return()
endif()
add_custom_command(OUTPUT backtrack.1
  COMMAND reference man backtrack.1.scd ${PROJECT_SOURCE_DIR}/docs/backtrack.1.scd
  COMMAND ${SCDOC} < backtrack.1.scd > backtrack.1
  DEPENDS reference docs/backtrack.1.scd)
add_custom_target(manual_page ALL DEPENDS backtrack.1)
install(FILES ${PROJECT_BINARY_DIR}/backtrack.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
