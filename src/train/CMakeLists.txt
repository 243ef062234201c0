find_package(hwy REQUIRED)
nihilo_folder(train USES nihilo_data)
target_link_libraries(nihilo_train PRIVATE hwy::hwy)
# Highway includes this file once for each instruction set.
set_source_files_properties(vector_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# These two passes of GCC sum one column of vectors after another, and so spill every row's address.
set_source_files_properties(vector_loops.cpp PROPERTIES COMPILE_OPTIONS
                            "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-ter;-fno-tree-reassoc>")
