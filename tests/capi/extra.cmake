find_package(Threads REQUIRED)
target_link_libraries(capi_tests PRIVATE Threads::Threads)

add_executable(random_network capi/tools/random_network.cpp)
target_link_libraries(random_network PRIVATE nihilo_capi)
target_include_directories(random_network PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(random_network PRIVATE -O0)

# These are strict C99, and see only what an app sees.
add_executable(c_bench capi/tools/bench.c)
add_executable(c_example ${PROJECT_SOURCE_DIR}/examples/c/play.c)
target_link_libraries(c_bench PRIVATE nihilo::static)
target_link_libraries(c_example PRIVATE $<IF:$<BOOL:${NIHILO_SHARED}>,nihilo::shared,nihilo::static>)
set_target_properties(c_bench c_example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(c_example PRIVATE -pedantic-errors)
set_target_properties(random_network c_bench c_example PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

get_property(example_games GLOBAL PROPERTY nihilo_games)
foreach(game IN LISTS example_games)
  # Windows finds the DLL in the working directory.
  add_test(NAME CExample.PlaysAWholeGame/${game} COMMAND c_example ${game} WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
  set_tests_properties(CExample.PlaysAWholeGame/${game} PROPERTIES
                       FAIL_REGULAR_EXPRESSION "Draw: (checkmate|no pieces);wins: (repetition|stalemate)")
endforeach()

if(NIHILO_SANITIZE STREQUAL thread)  # Its `new` and `delete` would clash with those of memory_test.cpp.
  target_link_options(capi_tests PRIVATE -fno-sanitize-link-c++-runtime)
endif()
