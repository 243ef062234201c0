# The tests read networks as the program does, and start the program as OpenBench and GUIs do.
target_link_libraries(protocols_tests PRIVATE nihilo_players)
add_dependencies(protocols_tests nihilo)
