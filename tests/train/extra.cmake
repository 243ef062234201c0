target_link_libraries(train_tests PRIVATE hwy::hwy)
