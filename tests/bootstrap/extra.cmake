add_dependencies(bootstrap_tests nihilo mock_engine)
target_compile_definitions(bootstrap_tests PRIVATE NIHILO_MOCK_ENGINE="$<TARGET_FILE:mock_engine>")
