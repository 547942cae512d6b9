# What the command offers to students and problem setters. It is not part of the library.
add_library(bearings_explain STATIC)
bearings_add_folder(bearings_explain)
target_include_directories(bearings_explain PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bearings_explain PUBLIC bearings)
# Fused multiply-adds would round a picture differently on different processors.
target_compile_options(bearings_explain PRIVATE -ffp-contract=off)
