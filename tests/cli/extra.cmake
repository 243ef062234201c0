add_dependencies(cli_tests nihilo)
