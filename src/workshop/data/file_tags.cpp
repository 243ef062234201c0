#include "data/file_tags.h"

#include <algorithm>

#include "data/game_names.h"
#include "data/game_tokens.h"

namespace nihilo {
namespace {

struct TagCount {
    std::string tag;  ///< Empty for the games that have none.
    int games = 0;
};

/// The tags that decide what each game is of, in the order of their first use.
std::vector<TagCount> count_game_tags(std::string_view text, RecordFormat format) {
    constexpr std::size_t most_tags = 100;
    using Kind = GameToken::Kind;
    std::vector<TagCount> counts;
    std::string variant;
    std::string game_type;
    bool in_moves = false;
    const auto end_game = [&] {
        const std::string& tag = variant_outranks_type(variant, game_type) ? variant : game_type;
        if (const auto known = std::ranges::find(counts, tag, &TagCount::tag); known != counts.end()) {
            ++known->games;
        } else if ((in_moves || !tag.empty()) && counts.size() < most_tags) {
            counts.push_back({tag, 1});
        }
        variant = game_type = "";
        in_moves = false;
    };
    GameTokens tokens(text, format, 1);
    for (GameToken token = tokens.next(); token.kind != Kind::end; token = tokens.next()) {
        if (in_moves && (token.kind == Kind::tag || token.kind == Kind::first_number)) end_game();
        if (token.names_a_game(format)) (token.name == "variant" ? variant : game_type) = token.text;
        in_moves = in_moves || token.kind == Kind::word;
    }
    end_game();
    return counts;
}

/// Null if no game is of the usual one's family. Chess960 can read games of chess too, so the first tag
/// picks.
const Rules* usual_game_among(const std::vector<TagCount>& counts, const Rules& usual) {
    const Rules* found = nullptr;
    for (const TagCount& count : counts) {
        const Rules* named = game_named_by_tag(usual.info().record_format, count.tag);
        if (named != nullptr && suits(named->info().label(), usual)) return named;
        if (!tag_suits(usual, count.tag)) continue;
        found = &usual;
        if (!count.tag.empty()) break;
    }
    return found;
}

}  // namespace

const Rules* main_game_of(std::string_view text, RecordFormat format) {
    const Rules* usual = untagged_game(format);
    if (format == RecordFormat::csa) return usual;
    std::vector<TagCount> counts = count_game_tags(text, format);
    if (const Rules* found = usual != nullptr ? usual_game_among(counts, *usual) : nullptr) return found;
    std::ranges::stable_sort(counts, std::greater(), &TagCount::games);
    for (const TagCount& count : counts) {
        if (const Rules* named = game_named_by_tag(format, count.tag)) return named;
    }
    return usual;
}

bool untagged_games_differ(std::string_view text, const Rules& rules) {
    const RecordFormat format = rules.info().record_format;
    if (format != RecordFormat::pgn || rules.info().definition.empty()) return false;
    return std::ranges::any_of(count_game_tags(text, format), [&](const TagCount& count) {
        return !count.tag.empty() && tag_suits(rules, count.tag);
    });
}

}  // namespace nihilo
