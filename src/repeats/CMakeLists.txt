bearings_add_folder(bearings)

# Lets hot loops inline the functions that they call, although the code is position-independent.
target_compile_options(bearings PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
