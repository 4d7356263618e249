# Uses an installed backtrack or, given -DBACKTRACK_GIT=URL, fetches and builds one.
cmake_minimum_required(VERSION 3.21)
project(sudoku C)

if(BACKTRACK_GIT)
  include(FetchContent)
  FetchContent_Declare(backtrack GIT_REPOSITORY ${BACKTRACK_GIT} GIT_TAG HEAD)
  FetchContent_MakeAvailable(backtrack)
else()
  find_package(backtrack 1.0 REQUIRED)
endif()

add_executable(sudoku sudoku.c)
target_link_libraries(sudoku PRIVATE backtrack::backtrack)
