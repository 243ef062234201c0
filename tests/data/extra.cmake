add_subdirectory(export)
target_link_libraries(data_tests PRIVATE nihilo_search)
target_link_libraries(data_tests PRIVATE ZLIB::ZLIB zstd::libzstd)
