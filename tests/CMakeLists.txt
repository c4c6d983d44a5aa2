pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                               SMOKESTACK_PROGRAM="$<TARGET_FILE:smokestack>")
target_link_libraries(test_support PUBLIC smokestack_core PkgConfig::CMOCKA)

add_subdirectory(faults)

# The fuzzers link only with clang, but any compiler and the linter can check them.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.c)
add_library(fuzzers_checked OBJECT ${fuzzers})
target_link_libraries(fuzzers_checked PRIVATE test_support)

# tests/FOLDER/test_NAME.c becomes the test FOLDER_NAME.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
if(NOT has_window)
  list(REMOVE_ITEM tests preview/test_window.c)
endif()
if(NOT has_vdb)
  list(REMOVE_ITEM tests output/test_vdb.c)
endif()
foreach(source ${tests})
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} smokestack)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
if(has_window)
  find_package(X11 REQUIRED)
  target_link_libraries(preview_window PRIVATE X11::X11)
endif()
target_compile_definitions(package_shipping PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}")
add_dependencies(package_shipping generated_help)
