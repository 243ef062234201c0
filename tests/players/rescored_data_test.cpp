#include "players/rescored_data.h"

#include "data/samples.h"
#include "players/nets.h"
#include "search/engine.h"

namespace nihilo::samples {
namespace {

std::vector<GameRecord> rescored_records(const Path& path, const Rescoring& rescoring) {
    const auto source = open_games(path);
    std::vector<GameRecord> records;
    rescored(*source, rescoring)->read(source->blocks()[0], records);
    return records;
}

TEST(Rescoring, GivesEachPositionItsStaticEvaluationAndKeepsTheRest) {
    const ScratchFolder folder;
    for (const Rules* rules : all_games()) {
        const std::string_view name = rules->info().name;
        std::vector<GameRecord> expected = games(name, 3, 8);
        const Path path = save(folder / "a.games", name, expected);
        const Evaluation evaluation = require(evaluation_by(network(name, "psq-16"), *rules, Foreign::allow));
        Engine engine(*rules, evaluation, 0);
        for (GameRecord& record : expected) {
            const auto board = require(rules->unpack({record.start.begin(), record.start.end()}));
            for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
                record.scores[ply] = static_cast<std::int16_t>(engine.evaluate(*board).value);
                ASSERT_TRUE(board->play(record.moves[ply]));
            }
        }
        EXPECT_EQ(texts(rescored_records(path, {.evaluation = evaluation, .threads = 2})), texts(expected))
            << name;
    }
}

TEST(Rescoring, ASearchFindsMatesAndDoesNotDependOnThreads) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const Evaluation material = find_evaluation("material", game_named("chess"));
    const Path positions = save(folder / "a.games", "chess",
                                {position(*board_at("chess", "", "f2f3 e7e5 g2g4"), 0, Outcome::draw),
                                 position(*board_at("chess", "", "f2f3 e7e5 g2g4 d8h4"), 0, Outcome::draw)});
    const std::vector<GameRecord> records = rescored_records(positions, {material, 500});
    EXPECT_EQ(records.at(0).scores[0], win_in(Ply(1)).value);
    EXPECT_EQ(records.at(1).scores[0], no_score.value);

    const Path path = save(folder / "b.games", "chess", games("chess", 5, 20));
    EXPECT_EQ(texts(rescored_records(path, {material, 200, 3})),
              texts(rescored_records(path, {material, 200, 1})));
}

TEST(Rescoring, AddsTheEvaluationsOriginToTheDatas) {
    const ScratchFolder folder;
    const Rules& rules = *all_games()[0];
    GamesWriter(folder / "a.games", rules, Origin::zero, 5).finish();
    const auto source = open_games(folder / "a.games");
    const auto changed = rescored(*source, {find_evaluation("classical", rules)});
    EXPECT_EQ(changed->origin(), Origin::classical);
    EXPECT_EQ(changed->seed(), std::nullopt);
}

}  // namespace
}  // namespace nihilo::samples
