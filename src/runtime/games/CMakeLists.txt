set(NIHILO_GAMES "all" CACHE STRING "The games to build in, separated by semicolons, or all. `rules` is any rules file")
set(known_names all rules)

# nihilo_game_folder(HEADER) builds the folder that holds the header.
macro(nihilo_game_folder header)
  get_filename_component(folder ${header} DIRECTORY)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  list(APPEND game_sources ${sources})
  set_property(GLOBAL APPEND PROPERTY nihilo_game_folders ${folder})
endmacro()

# nihilo_game_type(TYPE HEADER)
# Compiles the header's folder, and the search for that type in namespace nihilo. Many games may share a type.
macro(nihilo_game_type type header)
  if(NOT "${type}" IN_LIST game_types)
    list(APPEND game_types ${type})
    set_property(GLOBAL APPEND PROPERTY nihilo_game_types ${type})
    set_property(GLOBAL PROPERTY nihilo_${type}_header ${header})
    nihilo_game_folder(${header})
    list(APPEND game_includes "#include \"games/${header}\"\n")
  endif()
endmacro()

# nihilo_game(NAME TYPE HEADER member...)
# The game is the value TYPE{member, ...}.
macro(nihilo_game name type header)
  list(APPEND known_names ${name})
  if(NIHILO_GAMES STREQUAL "all" OR "${name}" IN_LIST NIHILO_GAMES)
    set_property(GLOBAL APPEND PROPERTY nihilo_games ${name})
    nihilo_game_type(${type} ${header})
    string(JOIN ", " members ${ARGN})
    string(MAKE_C_IDENTIFIER ${name}_rules variable)
    string(APPEND coded_includes "#include \"games/${header}\"\n")
    string(APPEND coded_rules "constexpr RulesOf<${type}> ${variable}{${type}{${members}}};\n")
    string(APPEND coded_addresses "&${variable}, ")
    math(EXPR coded_count "${coded_count} + 1")
  endif()
endmacro()
set(coded_count 0)

# nihilo_kind(KIND HEADER name...)
# A kind of game that rules files can define: its GameKind, that one's header, and its built-in games. It is
# built if one of those games is, or for `rules`, and then `kind_is_built` is set.
macro(nihilo_kind kind header)
  list(APPEND known_names ${ARGN})
  set(chosen "")
  foreach(name ${ARGN})
    if(NIHILO_GAMES STREQUAL "all" OR name IN_LIST NIHILO_GAMES)
      list(APPEND chosen ${name})
    endif()
  endforeach()
  set(kind_is_built OFF)
  if(chosen OR "rules" IN_LIST NIHILO_GAMES)
    set(kind_is_built ON)
    set_property(GLOBAL APPEND PROPERTY nihilo_defined_games ${chosen})
    nihilo_game_folder(${header})
    list(APPEND kinds ${kind})
    string(APPEND kind_includes "#include \"games/${header}\"\n")
  endif()
endmacro()

# The one list of games that are written in C++.
nihilo_game(chess Chess chess/chess.h chess::standard_info chess::Variant::standard)
nihilo_game(chess960 Chess chess/chess.h chess::chess960_info chess::Variant::chess960)
nihilo_game(english Draughts draughts/draughts.h draughts::english_info draughts::english)
nihilo_game(international Draughts draughts/draughts.h draughts::international_info draughts::international)
nihilo_game(brazilian Draughts draughts/draughts.h draughts::brazilian_info draughts::brazilian)
nihilo_game(russian Draughts draughts/draughts.h draughts::russian_info draughts::russian)
nihilo_game(turkish Draughts draughts/draughts.h draughts::turkish_info draughts::turkish)
nihilo_game(shogi Shogi shogi/shogi.h)

nihilo_kind(fairy::chess_like fairy/kind.h
            crazyhouse atomic 3check kingofthehill antichess horde racingkings minishogi capablanca losalamos)
if(kind_is_built)
  nihilo_game_type(Fairy fairy/fairy.h)
endif()
nihilo_kind(draughts::kind draughts/defined/kind.h italian spanish pool frisian antidraughts)
if(kind_is_built)
  nihilo_game_type(Draughts draughts/draughts.h)
endif()

foreach(wanted IN LISTS NIHILO_GAMES)
  if(NOT wanted IN_LIST known_names)
    message(FATAL_ERROR "NIHILO_GAMES names '${wanted}', which is not in ${CMAKE_CURRENT_LIST_FILE}")
  endif()
endforeach()

if(NIHILO_WORKSHOP AND NIHILO_GAMES STREQUAL "rules")
  message(FATAL_ERROR "The program needs a built-in game in NIHILO_GAMES, beside `rules`")
endif()

list(REMOVE_DUPLICATES game_sources)
list(REMOVE_DUPLICATES game_includes)
list(JOIN game_includes "" game_includes)
list(JOIN game_types ", " game_types)
configure_file(list.h.in ${PROJECT_BINARY_DIR}/generated/games/list.h @ONLY)
configure_file(coded_games.cpp.in coded_games.cpp @ONLY)

get_property(defined_names GLOBAL PROPERTY nihilo_defined_games)
list(LENGTH defined_names defined_count)
list(TRANSFORM defined_names REPLACE ".+" "\"\\0\"")
list(JOIN defined_names ", " defined_names)
list(LENGTH kinds kind_count)
list(JOIN kinds ", " kinds)
configure_file(definitions/kinds.h.in ${PROJECT_BINARY_DIR}/generated/games/definitions/kinds.h @ONLY)

set(definition_sources definitions/defined_games.cpp definitions/rulebook.cpp)
nihilo_prefer_small(${definition_sources} names.cpp rules.cpp)
nihilo_prefer_small(chess/castling_rights.cpp chess/chess.cpp chess/features.cpp chess/fen.cpp chess/notation.cpp
                    draughts/features.cpp draughts/move_formats.cpp draughts/position_formats.cpp
                    draughts/squares.cpp draughts/defined/key_reader.cpp draughts/defined/read_variant.cpp
                    fairy/betza.cpp fairy/built_in.cpp fairy/draft.cpp fairy/drawing.cpp fairy/faults.cpp
                    fairy/feature_layout.cpp fairy/fen.cpp fairy/judgement.cpp fairy/keys.cpp fairy/movement.cpp
                    fairy/notation.cpp fairy/packing.cpp fairy/setup.cpp fairy/symmetry.cpp fairy/tables.cpp
                    fairy/soundness.cpp fairy/values.cpp
                    shogi/csa.cpp shogi/drawing.cpp shogi/evaluation.cpp shogi/packing.cpp shogi/setup.cpp
                    shogi/sfen.cpp shogi/shogi.cpp)
nihilo_folder(games RUNTIME USES nihilo_core EXTRA ${definition_sources} ${game_sources}
              ${CMAKE_CURRENT_BINARY_DIR}/coded_games.cpp)
set_target_properties(nihilo_games PROPERTIES UNITY_BUILD_MODE GROUP)
