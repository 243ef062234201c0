#include "selfplay/selfplay.h"

#include "system/parallel.h"

namespace nihilo {
namespace {

struct RecordedGame {
    GameRecord record;
    std::uint64_t nodes = 0;
};

RecordedGame play_one(const Rules& rules, Player& player,
                      const std::function<std::unique_ptr<Board>(Random&)>& open,
                      const SelfplaySettings& settings, Random random) {
    GameConditions conditions{.budgets = {settings.budget, settings.budget},
                              .max_plies = settings.max_plies,
                              .stop = settings.stop};
    const bool played_out = settings.play_out_one_in > 0 && random.below(settings.play_out_one_in) == 0;
    std::unique_ptr<Board> opening =
        happens(settings.ending_share, random) ? random_ending(rules, random) : nullptr;
    if (!opening) {
        opening = open(random);
        if (!played_out) conditions.adjudication = settings.adjudication;
    }
    PlayedGame game = play_game(*opening, {&player, &player}, conditions);
    for (int replays = 0; game.spoiled && replays < max_replays; ++replays) {
        game = play_game(*opening, {&player, &player}, conditions);
    }
    if (game.forfeit) throw std::runtime_error("self-play stopped: " + game.reason);

    RecordedGame recorded{.record = {.start = opening->pack(), .outcome = game.outcome}};
    for (const Choice& choice : game.choices) {
        recorded.record.moves.push_back(choice.move);
        recorded.record.scores.push_back(static_cast<std::int16_t>(choice.score.value));
        recorded.nodes += choice.nodes;
    }
    return recorded;
}

}  // namespace

void SelfplayTally::add(const GameRecord& record, std::uint64_t its_nodes) {
    games += 1;
    positions += record.moves.size();
    nodes += its_nodes;
    draws += record.outcome == Outcome::draw ? 1 : 0;
}

void play_against_itself(const Rules& rules, const PlayerFactory& players, const SelfplaySettings& settings,
                         const GameRange& games, int threads,
                         const std::function<bool(const GameRecord&, const SelfplayTally&)>& keep) {
    SelfplayTally tally;
    std::optional<BookOpenings> book;
    if (settings.book)
        book.emplace(*settings.book, games.random, settings.book_plies, settings.openings.plies);
    const auto make_worker = [&] {
        return [&, seat = settings.seats ? settings.seats->take(1) : nullptr, player = players(),
                openings = OpeningGenerator(rules, settings.openings)](std::uint64_t i) mutable {
            const std::uint64_t game = games.first + i;
            const auto open = [&](Random& random) {
                return book ? book->of_game(game, random) : openings.generate(random);
            };
            return play_one(rules, *player, open, settings, games.random.fork(game));
        };
    };
    map_in_order(games.count, threads, make_worker, [&](const RecordedGame& game) {
        tally.add(game.record, game.nodes);
        return keep(game.record, tally);
    });
}

}  // namespace nihilo
