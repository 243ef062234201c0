nihilo_folder(train USES nihilo_data)
target_link_libraries(nihilo_train PRIVATE hwy::hwy)
# Highway includes this file once for each instruction set.
set_source_files_properties(vector_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The plain trainer that this one is tested against. It must not use this folder.
add_executable(reference_trainer ${PROJECT_SOURCE_DIR}/examples/reference_trainer.cpp)
target_link_libraries(reference_trainer PRIVATE nihilo_data)
