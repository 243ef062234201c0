// The games that this process knows: the built-in ones, the sections of the user's rules files, and those
// that networks and data carry. Any thread may call these. Rules last until the process ends, even once
// hidden.
#pragma once

#include "games/rules.h"
#include "system/files.h"

namespace nihilo {

/// Its sections become games, and hide earlier ones of the same names. Only a fault of the whole file is an
/// InputError: a section is not compiled until it is asked for. Gives the names of the sections.
std::vector<std::string> add_rules_file(const Path& path);
/// The same for a file's text. Messages call it `source`.
std::vector<std::string> add_rules_text(std::string_view text, const std::string& source);

/// By its name or a common alias: a section of a rules file, or else a built-in game, or else a game that
/// `stored_game` has met.
Result<const Rules*> look_up_game(std::string_view name);

/// The game that a file records, whatever its name now stands for. If that name stands for the same rules, it
/// is the game that `look_up_game` gives.
Result<const Rules*> stored_game(GameLabel label);

/// For a message that names two games: the first one's name, which is marked if the other has it too.
std::string name_beside(const Rules& game, const Rules& other);
/// For a message about a file of the wrong game: "atomic, not chess", or "other rules under the name atomic".
std::string this_and_not_that(GameLabel found, const Rules& wanted);
std::string this_and_not_that(const Rules& found, const Rules& wanted);

/// What is known of a game without compiling it.
struct ListedGame {
    std::string name;
    Protocol protocol = Protocol::uci;
    std::string file;  ///< The rules file that has it. Empty for a built-in game.
};

/// The built-in games that no section hides, and then the sections, even those that will not compile.
std::vector<ListedGame> listed_games();

}  // namespace nihilo
