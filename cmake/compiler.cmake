# The language, warnings and sanitizers of every target in the project.

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(BACKTRACK_SANITIZE)
  add_compile_options(-fsanitize=${BACKTRACK_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${BACKTRACK_SANITIZE})
endif()
if(BACKTRACK_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

function(backtrack_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src
                                               ${utf8proc_INCLUDE_DIRS})
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE
                             $<$<BOOL:${BACKTRACK_EMULATE_AVX512}>:BT_EMULATE_AVX512>)
  target_compile_options(${target} PRIVATE
    -ffp-contract=off # so that floating point steers a search the same way on every CPU
    -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wwrite-strings
    -Wstrict-prototypes -Wmissing-prototypes $<$<BOOL:${BACKTRACK_STRICT}>:-Werror>)
endfunction()
