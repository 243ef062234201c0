add_dependencies(cli_tests nihilo)
add_dependencies(cli_tests nihilo-examples)
target_compile_definitions(cli_tests PRIVATE NIHILO_EXAMPLES_PROGRAM="$<TARGET_FILE:nihilo-examples>")
target_link_libraries(cli_tests PRIVATE ZLIB::ZLIB zstd::libzstd)
