find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests of the library mirror src/. Tests of the command, in cli/, drive the real binary.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(bearings_tests ${sources})
target_include_directories(bearings_tests PRIVATE ${PROJECT_SOURCE_DIR}/src .)
target_link_libraries(bearings_tests PRIVATE bearings bearings_explain GTest::gmock_main rapidcheck
                      bench_support PkgConfig::divsufsort)
add_test(NAME library COMMAND bearings_tests)
set_tests_properties(library PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
