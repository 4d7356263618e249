# Each NAME.c here is a baseline or a generator, built as bench_NAME by the target `bench`.

add_custom_target(bench DEPENDS backtrack)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  backtrack_configure(bench_${name})
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(bench_${name} PRIVATE backtrack_program)
  add_dependencies(bench bench_${name})
endforeach()
