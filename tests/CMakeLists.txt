# One test program per folder, which links the source folder of the same name and all that it uses.
find_package(GTest REQUIRED)
include(GoogleTest)

foreach(folder IN LISTS runtime_folders workshop_folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT sources OR NOT TARGET nihilo_${folder})
    continue()
  endif()
  add_executable(${folder}_tests ${sources})
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${folder}_tests PRIVATE nihilo_${folder} GTest::gmock_main)
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${folder}_tests PRIVATE NIHILO_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}/data_files"
                                                     NIHILO_PROGRAM="${PROJECT_BINARY_DIR}/nihilo")
  # The code under test is optimised; the tests themselves only need to compile quickly.
  target_compile_options(${folder}_tests PRIVATE -O0)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/extra.cmake)
    include(${folder}/extra.cmake)
  endif()
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endforeach()
