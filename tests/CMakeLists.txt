find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE .)
target_link_libraries(test_support INTERFACE bench_support PkgConfig::divsufsort)

# Tests of the library mirror src/. Tests of the command, in cli/, drive the real binary.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(bearings_tests ${sources})
target_link_libraries(bearings_tests PRIVATE test_support bearings_explain GTest::gmock_main
                      rapidcheck)
gtest_discover_tests(bearings_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

add_subdirectory(fuzz)
