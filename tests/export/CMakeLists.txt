# The tests of networks for other programs. They are apart from the rest of `data`, since they build C.
nihilo_tests(export networks_test.cpp king_buckets_test.cpp c_header_test.cpp convert_test.cpp)
target_link_libraries(export_tests PRIVATE nihilo_data nihilo_example_games exported_headers)

# The example in C is built as strict C99, and its scores are compared with the engine's.
add_executable(evaluate_exported ${PROJECT_SOURCE_DIR}/examples/evaluate_exported.c)
set_target_properties(evaluate_exported PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
target_compile_options(evaluate_exported PRIVATE -pedantic)
add_dependencies(export_tests evaluate_exported nihilo)
target_compile_definitions(export_tests PRIVATE NIHILO_C_EXAMPLE="$<TARGET_FILE:evaluate_exported>")

# The build exports a header for each of these networks, and compiles it as the language named. Between them they
# have every game family that is written in C++, each of its feature sets, every head, and some games of rules files.
set(cases
    "chess psq-16-anti-stm c"
    "chess psqhm-32-16-8-out2 c"
    "chess psq4-16-out3 c"
    "chess halfkav2hm8-16-out8 cpp"
    "chess halfkav2hm32-16-8-anti c"
    "chess halfkp-16 c"
    "chess psqhm-16-attacks c"
    "chess halfkav2hm4-16-anti-stm-attacks cpp"
    "shogi psq-16-8-anti-stm c"
    "shogi psqhm-16-anti c"
    "shogi psqhm3-16-out4 c"
    "shogi halfkp-16-32-32 cpp"
    "shogi psqhm-16-attacks c"
    "shogi halfkp-16-attacks cpp"
    "english psq-2048 c"
    "international psq-48-8-out5 cpp"
    "international psq-128-32-16-pair-out2 c"
    "english psq-64-16-32-pair cpp"
    "brazilian psq-16-anti-stm c"
    "russian psq-16-8-8-anti c"
    "turkish psq-16-24 c"
    "turkish psqhm-16-out2 c"
    "crazyhouse psqhm2-16 c"
    "horde psq-16-out2 c"
    "capablanca psqhm-16 c"
    "italian psq-16 c"
    "connect4 psq-16-out4 c"
    "breakthrough psq-16-8 c"
    "turned psq-16-out4 c")

get_property(games GLOBAL PROPERTY nihilo_games)
get_property(defined_games GLOBAL PROPERTY nihilo_defined_games)
list(APPEND games ${defined_games} connect4 breakthrough turned)
foreach(case IN LISTS cases)
  separate_arguments(case)
  list(POP_FRONT case game arch language)
  if(NOT game IN_LIST games)
    continue()
  endif()
  string(MAKE_C_IDENTIFIER ${game}_${arch} name)
  configure_file(exported.c.in ${name}.${language} @ONLY)
  list(APPEND units ${name}.${language})
  list(APPEND headers ${name}.h)
  list(APPEND arguments ${game} ${arch} ${name}.h)
  string(APPEND names "EXPORTED(${name})\n")
endforeach()
file(CONFIGURE OUTPUT exported.inc CONTENT "${names}")

add_executable(export_headers export_headers.cpp)
target_include_directories(export_headers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(export_headers PRIVATE -O0)
target_link_libraries(export_headers PRIVATE nihilo_data nihilo_example_games)
add_custom_command(OUTPUT ${headers} COMMAND export_headers ${arguments} DEPENDS export_headers)

add_library(exported_headers STATIC ${units} ${headers})
target_include_directories(exported_headers PUBLIC ${CMAKE_CURRENT_BINARY_DIR} PRIVATE .)
target_compile_options(exported_headers PRIVATE -O1 -pedantic -Wsign-conversion -Werror)
# The linters read the list of commands, and these files are not source.
set_target_properties(exported_headers PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 11 UNITY_BUILD OFF
                                                  EXPORT_COMPILE_COMMANDS OFF)
