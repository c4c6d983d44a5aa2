# Each fuzz_NAME.c becomes a libFuzzer program. They need clang; run.sh builds and runs them.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(sanitizers -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
target_compile_options(smokestack_core PUBLIC ${sanitizers})
target_link_options(smokestack_core PUBLIC ${sanitizers})

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source} ../support/scratch.c ../support/check.c)
  target_include_directories(${name} PRIVATE ..)
  target_link_libraries(${name} PRIVATE smokestack_core PkgConfig::CMOCKA)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
