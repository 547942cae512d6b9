bearings_add_folder(bearings)

if(BEARINGS_COMMAND)
  add_subdirectory(../bigwig bigwig)
endif()
