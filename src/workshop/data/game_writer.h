// The parts of `write_game` that other writers of PGN, PDN and CSA share.
#pragma once

#include "games/rules.h"
#include "system/files.h"

namespace nihilo {

/// Without this first line, a CSA file is in Shift_JIS.
inline constexpr std::string_view csa_in_utf8 = "'CSA encoding=UTF-8\n";

/// By RecordFormat.
inline constexpr std::array<std::string_view, 3> record_extensions{".pgn", ".pdn", ".csa"};

/// Refuses a name that promises another format than the one that the game is saved in.
Problem check_record_name(const Path& path, const Rules& rules);

/// As a Date tag has it.
std::string todays_date();

/// With spaces for control characters and for those that `reserved` lists.
std::string without_reserved(std::string text, std::string_view reserved = "");

/// With its line end. The value may hold any characters.
std::string tag_line(std::string_view name, std::string_view value);

/// `*` for a game that is not over.
std::string_view result_text(const GameInfo& info, Outcome outcome);

/// The number of the move that is next in a game's first position.
std::int64_t first_move_number(const Board& start);

/// Lines of at most 79 characters, which break only between items, or where an item has a line end itself.
std::string wrapped_movetext(const std::vector<std::string>& items);

}  // namespace nihilo
