# A subfolder tests the game folder of the same name, so it is left out when none of that folder's games is built.
get_property(built_folders GLOBAL PROPERTY nihilo_game_folders)
list(APPEND built_folders definitions)

foreach(source IN LISTS sources)
  if(source MATCHES "/tests/games/([^/]+)/[^/]+$" AND NOT CMAKE_MATCH_1 IN_LIST built_folders)
    list(REMOVE_ITEM sources ${source})
  endif()
endforeach()
set_property(TARGET games_tests PROPERTY SOURCES ${sources})
target_link_libraries(games_tests PRIVATE nihilo_nnue)
