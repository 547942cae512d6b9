cmake_minimum_required(VERSION 3.21)
project(bearings VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact solvers for Turns, Ants and genome mappability")

option(BEARINGS_COMMAND "Build the bearings command" ${PROJECT_IS_TOP_LEVEL})
option(BEARINGS_TESTS "Build the tests" OFF)
option(BEARINGS_BENCH "Build the benchmark's programs" OFF)
option(BEARINGS_STATIC_COMMAND "Link the command statically, which halves its start-up" OFF)

# Adds this folder's sources to a target.
function(bearings_add_folder target)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  target_sources(${target} PRIVATE ${sources})
endfunction()

find_package(Threads REQUIRED)
add_library(bearings STATIC)
add_library(bearings::bearings ALIAS bearings)
target_compile_features(bearings PUBLIC cxx_std_20)
target_include_directories(bearings PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE src)
target_link_libraries(bearings PRIVATE Threads::Threads)
set_target_properties(bearings PROPERTIES POSITION_INDEPENDENT_CODE ON)

foreach(folder support repeats ants genome formats)
  add_subdirectory(src/${folder})
endforeach()
if(BEARINGS_COMMAND)
  add_subdirectory(src/explain)
  add_subdirectory(src/cli)
endif()
if(BEARINGS_BENCH OR BEARINGS_TESTS)
  add_subdirectory(bench)
endif()
if(BEARINGS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
