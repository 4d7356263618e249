# libbacktrack: the engine and the solvers.

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS
     src/support/*.c src/search/*.c src/queens/*.c src/knapsack/*.c src/wordpath/*.c)
set(kernel_sources ${library_sources})
list(FILTER kernel_sources INCLUDE REGEX "_isa\\.c$")
list(FILTER library_sources EXCLUDE REGEX "_isa\\.c$")

add_library(backtrack_library ${library_sources})
add_library(backtrack::backtrack ALIAS backtrack_library)
backtrack_configure(backtrack_library)
set_target_properties(backtrack_library PROPERTIES
  OUTPUT_NAME backtrack EXPORT_NAME backtrack POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_options(backtrack_library PRIVATE -fno-semantic-interposition)
target_include_directories(backtrack_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(backtrack_library PUBLIC
  Threads::Threads m $<BUILD_INTERFACE:PkgConfig::utf8proc> $<INSTALL_INTERFACE:utf8proc>)

# Compiles each *_isa.c for one instruction set: see src/support/isa.h.
function(backtrack_add_kernels isa)
  if(NOT kernel_sources)
    return()
  endif()
  add_library(backtrack_${isa} OBJECT ${kernel_sources})
  backtrack_configure(backtrack_${isa})
  set_target_properties(backtrack_${isa} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  string(TOUPPER ${isa} name)
  target_compile_definitions(backtrack_${isa} PRIVATE BT_FOR_${name})
  target_compile_options(backtrack_${isa} PRIVATE ${ARGN})
  target_sources(backtrack_library PRIVATE $<TARGET_OBJECTS:backtrack_${isa}>)
endfunction()

backtrack_add_kernels(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  backtrack_add_kernels(avx2 ${avx2_flags})
  if(BACKTRACK_EMULATE_AVX512)
    backtrack_add_kernels(avx512 ${avx2_flags} -Wno-psabi)
  else()
    backtrack_add_kernels(avx512 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
  endif()
endif()
