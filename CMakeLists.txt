cmake_minimum_required(VERSION 3.25)
project(nihilo VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Trains a strong board-game engine from the rules alone, on ordinary CPUs")

option(NIHILO_WORKSHOP "Build the nihilo program, not only the runtime" ${PROJECT_IS_TOP_LEVEL})
option(NIHILO_SHARED "Build the shared library, beside the static one" ON)
option(NIHILO_TESTS "Build the tests" OFF)
option(NIHILO_UNITY "Compile each folder as one unit, which is quicker for a whole build" ON)
option(NIHILO_STRICT "Treat warnings as errors" OFF)
set(NIHILO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/targets.cmake)

set(runtime_folders core games nnue search capi)
set(workshop_folders system data players selfplay train arena run report tune bootstrap analysis protocols cli)

foreach(folder IN LISTS runtime_folders)
  add_subdirectory(src/runtime/${folder})
endforeach()

if(NIHILO_WORKSHOP)
  find_package(Threads REQUIRED)
  find_package(fmt REQUIRED)
  foreach(folder IN LISTS workshop_folders)
    add_subdirectory(src/workshop/${folder})
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  add_subdirectory(web/wasm)
elseif(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(NIHILO_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
