cmake_minimum_required(VERSION 3.21)
project(backtrack VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Exact solvers for queens, knapsack and word paths on one backtracking engine")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
pkg_check_modules(cmocka QUIET IMPORTED_TARGET cmocka)

option(BACKTRACK_PROGRAM "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(BACKTRACK_TESTS "Build the tests" ON "BACKTRACK_PROGRAM;cmocka_FOUND" OFF)
option(BACKTRACK_STRICT "Treat warnings as errors" OFF)
option(BACKTRACK_EMULATE_AVX512 "Run the AVX-512 kernels through SIMDe, to test them anywhere" OFF)
option(BACKTRACK_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
set(BACKTRACK_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/library.cmake)

if(BACKTRACK_PROGRAM)
  find_library(CSV_LIBRARY csv REQUIRED)
  file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS src/cli/*.c src/input/*.c)
  list(FILTER program_sources EXCLUDE REGEX "/main\\.c$")

  # Everything but main, so that tests can call it.
  add_library(backtrack_program STATIC ${program_sources})
  backtrack_configure(backtrack_program)
  target_compile_definitions(backtrack_program PUBLIC BT_VERSION="${PROJECT_VERSION}")
  target_link_libraries(backtrack_program PUBLIC backtrack_library ${CSV_LIBRARY})

  add_executable(backtrack src/cli/main.c)
  backtrack_configure(backtrack)
  target_link_libraries(backtrack PRIVATE backtrack_program)

  add_subdirectory(bench)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(BACKTRACK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
