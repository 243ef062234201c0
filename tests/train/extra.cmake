find_package(hwy REQUIRED)
target_link_libraries(train_tests PRIVATE hwy::hwy)
