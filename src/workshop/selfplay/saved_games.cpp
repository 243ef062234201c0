#include "selfplay/saved_games.h"

#include "data/games_file.h"

namespace nihilo {
namespace {

Bytes entry_for(const GameRecord& record, std::uint64_t nodes) {
    Bytes entry;
    ByteWriter writer(entry);
    writer.put<std::uint64_t>(nodes);
    writer.put<Outcome>(record.outcome);
    writer.put<std::uint8_t>(static_cast<std::uint8_t>(record.start.size()));
    writer.put<std::uint16_t>(static_cast<std::uint16_t>(record.moves.size()));
    writer.put_array(record.start.begin(), record.start.size());
    writer.put_array(record.moves.data(), record.moves.size());
    writer.put_array(record.scores.data(), record.scores.size());
    return entry;
}

}  // namespace

SavedGame SavedGame::from(ByteSpan entry) {
    ByteReader reader(entry);
    SavedGame game{.nodes = reader.get<std::uint64_t>()};
    GameRecord& record = game.record;
    record.outcome = reader.get<Outcome>();
    record.start.resize(std::min<int>(reader.get<std::uint8_t>(), PackedPosition::capacity));
    record.moves.resize(reader.get<std::uint16_t>());
    record.scores.resize(record.moves.size());
    reader.get_array(record.start.begin(), record.start.size());
    reader.get_array(record.moves.data(), record.moves.size());
    reader.get_array(record.scores.data(), record.scores.size());
    return game;
}

SelfplayTally play_and_save(const Rules& rules, const PlayerFactory& players,
                            const SelfplaySettings& settings, const GameRange& games, int threads,
                            Journal& journal, const std::function<bool(const SelfplayTally&)>& go_on) {
    SelfplayTally tally;
    journal.read([&](ByteSpan entry) {
        const SavedGame game = SavedGame::from(entry);
        tally.add(game.record, game.nodes);
    });
    if (tally.games >= games.count) return tally;

    const GameRange rest{games.random, games.first + tally.games, games.count - tally.games};
    const std::uint64_t earlier_nodes = tally.nodes;
    play_against_itself(rules, players, settings, rest, threads,
                        [&](const GameRecord& record, const SelfplayTally& of_the_rest) {
                            const std::uint64_t nodes = earlier_nodes + of_the_rest.nodes - tally.nodes;
                            journal.append(entry_for(record, nodes));
                            tally.add(record, nodes);
                            return go_on(tally);
                        });
    return tally;
}

SelfplayTally publish_games(Journal& journal, const Rules& rules, Origin origin,
                            std::optional<std::uint64_t> seed) {
    SelfplayTally tally;
    journal.publish([&](const Path& file) {
        GamesWriter writer(file, rules, origin, seed);
        journal.read([&](ByteSpan entry) {
            const SavedGame game = SavedGame::from(entry);
            writer.add(game.record);
            tally.add(game.record, game.nodes);
        });
        writer.finish();
    });
    return tally;
}

}  // namespace nihilo
