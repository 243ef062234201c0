# The tests start the program as OpenBench and GUIs do.
add_dependencies(protocols_tests nihilo)
