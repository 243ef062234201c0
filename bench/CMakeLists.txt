add_executable(shogi_dump shogi_dump.cpp)
target_link_libraries(shogi_dump PRIVATE nihilo_games)
