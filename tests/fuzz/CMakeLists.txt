add_library(fuzz_targets OBJECT targets.cpp text_targets.cpp protocol_targets.cpp file_targets.cpp
            public_data_targets.cpp annotation_target.cpp library_target.cpp outside_engine_target.cpp
            rules_target.cpp draughts_rules_target.cpp fairy_target.cpp fuzzer.cpp)
target_link_libraries(fuzz_targets PUBLIC nihilo_capi nihilo_analysis nihilo_protocols nihilo_bootstrap)
target_link_libraries(fuzz_targets PUBLIC ZLIB::ZLIB zstd::libzstd)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)

if(NIHILO_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer $<TARGET_OBJECTS:fuzz_targets>)
  target_link_libraries(fuzzer PRIVATE nihilo_capi nihilo_analysis nihilo_protocols nihilo_bootstrap)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
  nihilo_tests(fuzz mutation_test.cpp)
  target_link_libraries(fuzz_tests PRIVATE fuzz_targets)
endif()
