# For find_package(backtrack), which gives the target backtrack::backtrack.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/backtrack-targets.cmake)
