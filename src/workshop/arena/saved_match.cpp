#include "arena/saved_match.h"

#include <fmt/core.h>

#include "data/game_text.h"
#include "data/game_writer.h"

namespace nihilo {
namespace {

constexpr std::size_t max_forfeits_told = 10;

/// One entry of the journal.
struct SavedPair {
    MatchTally tally;  ///< Of its match, up to and including this pair.
    std::uint64_t opening = 0;
    std::array<std::string, 2> forfeits;  ///< By game, in words. Empty for none.
    std::string games;                    ///< As they stand in the output.
};

/// Calls `visit(number)` for each of the pair's numbers, in the entry's order.
template <class Pair, class Visit>
void for_each_number(Pair& pair, Visit visit) {
    auto& tally = pair.tally;
    for (auto& count : tally.pairs) visit(count);
    for (auto* count : {&tally.wins, &tally.draws, &tally.losses, &tally.nodes, &tally.plies, &tally.replays})
        visit(*count);
    for (const int contestant : {0, 1}) {
        for (auto& count : tally.forfeits[contestant]) visit(count);
        visit(tally.thinking[contestant].seconds);
        visit(tally.thinking[contestant].moves);
    }
    visit(pair.opening);
}

Bytes encode_pair(const SavedPair& pair) {
    Bytes entry;
    ByteWriter writer(entry);
    for_each_number(pair, [&](const auto& number) { writer.put_array(&number, 1); });
    for (const std::string& forfeit : pair.forfeits) writer.put_text(forfeit);
    writer.put_text(pair.games);
    return entry;
}

SavedPair decode_pair(ByteSpan entry) {
    SavedPair pair;
    ByteReader reader(entry);
    for_each_number(pair, [&](auto& number) { reader.get_array(&number, 1); });
    for (std::string& forfeit : pair.forfeits) forfeit = reader.get_text();
    pair.games = reader.get_text();
    return pair;
}

Termination termination_of(const PlayedGame& game) {
    constexpr std::array by_forfeit{Termination::crash, Termination::time_out, Termination::illegal_move};
    if (game.forfeit) return by_forfeit[static_cast<int>(*game.forfeit)];
    // A move limit may be the rules' or the referee's.
    if (game.board->verdict().over()) return Termination::by_rule;
    return game.ending == Ending::resignation ? Termination::resignation : Termination::adjudication;
}

std::string record_of(const PlayedGame& game, std::array<std::string, 2> players, std::int64_t pair_number) {
    GameCaption caption{.event = "Nihilo match",
                        .date = todays_date(),
                        .round = std::to_string(pair_number),
                        .players = std::move(players),
                        .outcome = game.outcome,
                        .termination = termination_of(game),
                        .ending = game.ending,
                        .reason = game.reason};
    for (const Choice& choice : game.choices) caption.notes.push_back({choice.score, choice.depth});
    return write_game(*game.board, caption);
}

std::uint64_t opening_hash(const PlayedGame& game) {
    const std::unique_ptr<Board> board = game.board->clone();
    for (std::size_t ply = 0; ply < game.choices.size(); ++ply) board->undo();
    return board->hash();
}

}  // namespace

SavedMatch::SavedMatch(Journal& journal, std::array<std::string, 2> names, bool keep_games)
    : SavedMatch(journal, {std::move(names[0]), std::move(names[1])}, gauntlet(2), keep_games) {}

SavedMatch::SavedMatch(Journal& journal, std::vector<std::string> names, std::vector<Pairing> pairings,
                       bool keep_games)
    : journal_(journal),
      names_(std::move(names)),
      pairings_(std::move(pairings)),
      keep_games_(keep_games),
      tallies_(pairings_.size()) {
    journal_.read([&](ByteSpan entry) { count(entry); });
}

void SavedMatch::add(const GamePair& pair, const MatchTally& tally) {
    const auto name = [&](int seat) { return names_[pairings_[next_match()][seat]]; };
    SavedPair saved{.tally = tally, .opening = opening_hash(pair[0])};
    for (const int number : {0, 1}) {
        const PlayedGame& game = pair[number];
        const std::int64_t game_number = 2 * pairs() + 1 + number;
        if (game.forfeit) {
            const int loser = game.outcome == win_for(side_of(0, number)) ? 1 : 0;
            saved.forfeits[number] = fmt::format("game {}, {}: {}", game_number, name(loser), game.reason);
        }
        if (!keep_games_) continue;
        if (game_number > 1) saved.games += game_separator(game.board->rules());
        saved.games += record_of(game, {name(number), name(1 - number)}, pair_count(tally.pairs));
    }
    const Bytes entry = encode_pair(saved);
    journal_.append(entry);
    count(entry);
}

void SavedMatch::count(ByteSpan entry) {
    const SavedPair pair = decode_pair(entry);
    tallies_[next_match()] = pair.tally;
    openings_.push_back(pair.opening);
    for (const std::string& forfeit : pair.forfeits) {
        if (!forfeit.empty() && forfeits_.size() < max_forfeits_told) forfeits_.push_back(forfeit);
    }
}

void SavedMatch::publish() {
    if (!keep_games_) return;
    journal_.publish([&](const Path& path) {
        OutputFile file(path);
        journal_.read([&](ByteSpan entry) { file.write(decode_pair(entry).games); });
        file.commit();
    });
}

}  // namespace nihilo
