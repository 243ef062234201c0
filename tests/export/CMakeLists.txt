# The tests of networks for other programs. They are apart from the rest of `data`, since they build C.
nihilo_tests(export networks_test.cpp king_buckets_test.cpp)
target_link_libraries(export_tests PRIVATE nihilo_data nihilo_example_games)

# The example in C is built as strict C99, and its scores are compared with the engine's.
add_executable(evaluate_exported ${PROJECT_SOURCE_DIR}/examples/evaluate_exported.c)
set_target_properties(evaluate_exported PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
target_compile_options(evaluate_exported PRIVATE -pedantic)
add_dependencies(export_tests evaluate_exported)
target_compile_definitions(export_tests PRIVATE NIHILO_C_EXAMPLE="$<TARGET_FILE:evaluate_exported>")
