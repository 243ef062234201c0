# Builds the example against an installed Nihilo, or with -DNIHILO_URL=... against a git repository.
cmake_minimum_required(VERSION 3.25)
project(play LANGUAGES C)

if(NIHILO_URL)
  include(FetchContent)
  FetchContent_Declare(nihilo GIT_REPOSITORY ${NIHILO_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(nihilo)
else()
  find_package(nihilo 0.1 REQUIRED)
endif()

add_executable(play play.c)
target_link_libraries(play PRIVATE nihilo::nihilo)
