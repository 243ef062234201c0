# One test program per folder, which links the source folder of the same name and all that it uses.
include(GoogleTest)

if(WIN32)
  target_sources(dependency_googletest PRIVATE support/windows/regex.cpp)
  target_include_directories(dependency_googletest PUBLIC support/windows)
  target_compile_definitions(dependency_googletest PUBLIC GTEST_HAS_POSIX_RE=1)
elseif(APPLE)
  add_compile_definitions(_LIBCPP_ENABLE_EXPERIMENTAL)  # For std::jthread.
endif()

# nihilo_tests(NAME source...)
function(nihilo_tests name)
  add_executable(${name}_tests ${ARGN})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE GTest::gmock_main)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE NIHILO_TEST_FILES="${PROJECT_SOURCE_DIR}/tests/data_files"
                                                   NIHILO_PROGRAM="${PROJECT_BINARY_DIR}/nihilo${CMAKE_EXECUTABLE_SUFFIX}"
                                                   NIHILO_SANITIZED=$<CONFIG:Sanitize>)
  # The code under test is optimised; the tests themselves only need to compile quickly.
  target_compile_options(${name}_tests PRIVATE -O0)
  if(CMAKE_CROSSCOMPILING OR (NIHILO_SANITIZE AND name IN_LIST runtime_folders))
    # An emulator starts slowly, and so does a sanitized program that builds every game's tables. So one process
    # runs all the tests of a folder.
    add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES TIMEOUT 1500)
  else()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
  endif()
endfunction()

foreach(folder IN LISTS runtime_folders workshop_folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT sources OR NOT TARGET nihilo_${folder})
    continue()
  endif()
  nihilo_tests(${folder} ${sources})
  target_link_libraries(${folder}_tests PRIVATE nihilo_${folder})
  if(NOT folder MATCHES "core|system|capi|cli")  # The last two test programs that have the built-in games only.
    target_link_libraries(${folder}_tests PRIVATE nihilo_example_games)
  endif()
  include(${folder}/extra.cmake OPTIONAL)
endforeach()

if(NIHILO_WORKSHOP)
  add_subdirectory(fuzz)
endif()
