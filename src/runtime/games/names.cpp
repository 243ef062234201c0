#include "games/names.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/text.h"

namespace nihilo {
namespace {

/// Each game's name, and then its common names.
constexpr auto common_names = std::to_array<std::string_view>({
    "chess standard",
    "chess960 960 frc fischerandom fischerrandom freestyle",
    "english checkers american",
    "international polish",
    "russian shashki",
    "turkish dama",
    "pool americanpool",
    "crazyhouse zh",
    "3check threecheck",
    "kingofthehill koth",
    "antichess losing",
    "racingkings racing",
    "minishogi 5x5shogi",
});

/// Letters and digits in lower case, and no noun after them: "Three-check chess" is "threecheck".
std::string bare_name(std::string_view name, bool without_noun = false) {
    std::string bare;
    for (const char letter : lower_case(name)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) bare += letter;
    }
    for (const std::string_view noun : {"chess", "draughts", "checkers"}) {
        if (without_noun && bare.size() > noun.size() && bare.ends_with(noun))
            return bare.substr(0, bare.size() - noun.size());
    }
    return bare;
}

std::string_view usual_name(std::string_view bare) {
    for (const std::string_view row : common_names) {
        const std::vector<std::string_view> words = split_words(row);
        if (std::find(words.begin(), words.end(), bare) != words.end()) return words[0];
    }
    return bare;
}

/// Whether the two differ in at most two neighbouring letters, as after one slip of the fingers.
bool is_near(std::string_view one, std::string_view other) {
    const std::size_t longer = std::max(one.size(), other.size());
    while (!one.empty() && !other.empty() && one.front() == other.front()) {
        one.remove_prefix(1);
        other.remove_prefix(1);
    }
    while (!one.empty() && !other.empty() && one.back() == other.back()) {
        one.remove_suffix(1);
        other.remove_suffix(1);
    }
    return longer > 3 && one.size() <= 2 && other.size() <= 2;
}

std::string advice_for(const std::string& bare, std::span<const std::string_view> names) {
    if (bare == "draughts")
        return "say which: international is played on 10x10 squares, and english, or checkers, on 8x8. ";
    for (const std::string_view name : names) {
        const std::string known = bare_name(name);
        if (is_near(bare, known) || (bare.size() > 3 && known.starts_with(bare)))
            return "did you mean " + std::string(name) + "? ";
    }
    return "";
}

}  // namespace

Result<std::string_view> match_game_name(std::string_view wanted, std::span<const std::string_view> names) {
    if (const auto same = std::find(names.begin(), names.end(), wanted); same != names.end()) return *same;
    for (const bool without_noun : {false, true}) {
        const std::string bare = bare_name(wanted, without_noun);
        for (const std::string_view sought : {std::string_view(bare), usual_name(bare)}) {
            for (const std::string_view name : names) {
                if (!sought.empty() && bare_name(name) == sought) return name;
            }
        }
    }
    return Error{"unknown game " + quote(wanted) + "; " + advice_for(bare_name(wanted), names) +
                 "`nihilo games` lists the games, and --rules FILE adds more"};
}

}  // namespace nihilo
