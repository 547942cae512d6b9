# A program of its own, because libBigWig brings curl, whose loading would slow every command.
find_path(BIGWIG_INCLUDE_DIR bigWig.h PATH_SUFFIXES libbigwig)
find_library(BIGWIG_LIBRARY BigWig)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h)
find_library(DEFLATE_LIBRARY deflate)
if(NOT (BIGWIG_INCLUDE_DIR AND BIGWIG_LIBRARY AND DEFLATE_INCLUDE_DIR AND DEFLATE_LIBRARY))
  message(WARNING "bigWig output is left out: it needs libBigWig and libdeflate")
  return()
endif()

add_executable(bearings_bigwig)
bearings_add_folder(bearings_bigwig)
set_target_properties(bearings_bigwig PROPERTIES OUTPUT_NAME bearings-bigwig
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_features(bearings_bigwig PRIVATE cxx_std_20)
target_compile_definitions(bearings_bigwig PRIVATE NOCURL)  # Does without curl's headers.
target_include_directories(bearings_bigwig PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(bearings_bigwig SYSTEM PRIVATE ${BIGWIG_INCLUDE_DIR}
                           ${DEFLATE_INCLUDE_DIR})
target_link_libraries(bearings_bigwig PRIVATE ${BIGWIG_LIBRARY} ${DEFLATE_LIBRARY})
install(TARGETS bearings_bigwig)
