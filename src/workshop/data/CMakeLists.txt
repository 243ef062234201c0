nihilo_folder(data USES nihilo_system nihilo_games nihilo_nnue)

target_link_libraries(nihilo_data PRIVATE ZLIB::ZLIB zstd::libzstd)

# Decoding a binpack takes chess's rules, so a build without that game compiles them here.
get_property(games GLOBAL PROPERTY nihilo_games)
if(NOT games MATCHES chess)
  file(GLOB chess_sources ${PROJECT_SOURCE_DIR}/src/runtime/games/chess/*.cpp)
  set_source_files_properties(${chess_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(nihilo_data PRIVATE ${chess_sources})
endif()

# Writing a C header takes no noticeable time, so these had better compile quickly.
set_source_files_properties(c_header.cpp c_text.cpp piece_legend.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
