# The programs that scripts/bench runs. The tests use the divsufsort pipeline as an oracle.
find_package(PkgConfig REQUIRED)
pkg_check_modules(divsufsort REQUIRED IMPORTED_TARGET GLOBAL libdivsufsort)

add_library(bench_support STATIC plain_files.cpp)
target_include_directories(bench_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_support PUBLIC bearings)
add_custom_target(bench)

function(bench_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LIBRARIES")
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp ${program_SOURCES})
  target_link_libraries(${name} PRIVATE ${program_LIBRARIES})
  if(BEARINGS_STATIC_COMMAND)  # Start-up is timed too.
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
  add_dependencies(bench ${name})
endfunction()

bench_program(measure)
bench_program(confirm_lengths LIBRARIES bench_support)
bench_program(count_reads LIBRARIES bench_support)
bench_program(library_call LIBRARIES bench_support)
bench_program(divsufsort_baseline SOURCES baseline.cpp
              LIBRARIES bench_support PkgConfig::divsufsort)

# No distribution packages libsais. Set CMAKE_PREFIX_PATH to one that was installed with OpenMP.
find_path(LIBSAIS_INCLUDE_DIR libsais.h)
find_library(LIBSAIS_LIBRARY NAMES sais libsais)
if(LIBSAIS_INCLUDE_DIR AND LIBSAIS_LIBRARY)
  find_package(OpenMP) # Clang may lack it, and its sanitizers and fuzzers need no peer.
endif()
if(OpenMP_CXX_FOUND)
  bench_program(libsais_baseline SOURCES baseline.cpp
                LIBRARIES bench_support ${LIBSAIS_LIBRARY} OpenMP::OpenMP_CXX)
  target_include_directories(libsais_baseline SYSTEM PRIVATE ${LIBSAIS_INCLUDE_DIR})
  target_compile_definitions(libsais_baseline PRIVATE LIBSAIS_OPENMP)
endif()
