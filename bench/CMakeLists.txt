add_executable(shogi_dump shogi_dump.cpp)
target_link_libraries(shogi_dump PRIVATE nihilo_games)

get_property(built_folders GLOBAL PROPERTY nihilo_game_folders)
if("fairy" IN_LIST built_folders)
  add_executable(fairy_dump fairy_dump.cpp)
  target_link_libraries(fairy_dump PRIVATE nihilo_games)
endif()
