# The example games. They are not in the program that users get. `nihilo-examples` is that program with them
# added, and the shared test suites run on them too.

get_property(built_in GLOBAL PROPERTY nihilo_games)

macro(nihilo_example_game name type header)
  if(NOT "${name}" IN_LIST built_in)  # It is built in if someone has copied it, to try that out.
    list(APPEND game_types ${type})
    string(APPEND game_includes "#include \"${header}\"\n")
  endif()
endmacro()

nihilo_example_game(connect4 ConnectFour connect_four/connect_four.h)
nihilo_example_game(breakthrough Breakthrough breakthrough/breakthrough.h)

list(JOIN game_types ", " game_types)
configure_file(example_games.h.in ${PROJECT_BINARY_DIR}/generated/example_games.h @ONLY)

add_library(nihilo_example_games OBJECT example_games.cpp)
target_include_directories(nihilo_example_games PUBLIC .)
target_link_libraries(nihilo_example_games PUBLIC nihilo_search)
target_compile_options(nihilo_example_games PRIVATE $<$<CONFIG:Release>:-O2>)

if(TARGET nihilo)
  add_executable(nihilo-examples ${PROJECT_SOURCE_DIR}/src/workshop/cli/program/main.cpp)
  target_link_libraries(nihilo-examples PRIVATE nihilo_cli nihilo_example_games)
endif()
