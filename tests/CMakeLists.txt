# Each test_*.c is a cmocka program. Every other .c outside fuzz/ is a helper that they all share.

file(GLOB_RECURSE helper_sources CONFIGURE_DEPENDS *.c)
set(test_sources ${helper_sources})
list(FILTER test_sources INCLUDE REGEX "/test_[^/]*$")
list(FILTER helper_sources EXCLUDE REGEX "/(test|fuzz)_[^/]*$")

add_library(test_helpers STATIC ${helper_sources})
backtrack_configure(test_helpers)
target_include_directories(test_helpers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_helpers PUBLIC backtrack_program PkgConfig::cmocka)

foreach(source ${test_sources})
  # tests/queens/test_count.c becomes test_queens_count.
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name ${name})
  string(REPLACE "/" "_" name ${name})
  add_executable(test_${name} ${source})
  backtrack_configure(test_${name})
  target_link_libraries(test_${name} PRIVATE test_helpers)
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# This test stands between the program and the allocator.
foreach(function malloc calloc realloc reallocarray aligned_alloc strdup strndup pthread_create)
  target_link_options(test_cli_failures PRIVATE -Wl,--wrap=${function})
endforeach()

file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source ${fuzz_sources})
  get_filename_component(name ${source} NAME_WE)
  if(BACKTRACK_FUZZ)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${source}) # still compiled, so that it cannot rot
  endif()
  backtrack_configure(${name})
  target_link_libraries(${name} PRIVATE test_helpers)
endforeach()
