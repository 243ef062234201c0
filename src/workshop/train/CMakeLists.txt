nihilo_folder(train USES nihilo_data)
target_link_libraries(nihilo_train PRIVATE hwy::hwy)
# Highway includes this file once for each instruction set.
set_source_files_properties(vector_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # Every ARM processor has NEON, so there is nothing to choose. Highway marks its NEON functions as needing the
  # cryptography extension, though none of ours use it, and GCC inlines them only into code that is marked alike.
  set_source_files_properties(vector_loops.cpp PROPERTIES COMPILE_DEFINITIONS HWY_COMPILE_ONLY_STATIC
                              COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-march=armv8-a+crypto>)
endif()

# The plain trainer that this one is tested against. It must not use this folder.
add_executable(reference_trainer ${PROJECT_SOURCE_DIR}/examples/reference_trainer.cpp)
target_link_libraries(reference_trainer PRIVATE nihilo_data)
