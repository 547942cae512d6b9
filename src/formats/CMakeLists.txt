bearings_add_folder(bearings)

if(BEARINGS_COMMAND)
  add_subdirectory(../bigwig bigwig)
endif()

# A static command needs the archive. The setting ends with this folder.
if(BEARINGS_STATIC_COMMAND)
  set(CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
endif()
find_package(ZLIB REQUIRED)
target_link_libraries(bearings PRIVATE ZLIB::ZLIB)
