add_executable(mock_engine players/mock_engine.cpp)
set_target_properties(mock_engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(players_tests mock_engine nihilo)
target_compile_definitions(players_tests PRIVATE NIHILO_MOCK_ENGINE="$<TARGET_FILE:mock_engine>")
