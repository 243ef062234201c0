#include "train/pool.h"

#include <numeric>
#include <set>

#include "train/fixtures.h"
#include "train/survey.h"

namespace nihilo {
namespace {

/// Games of 20 plies, whose positions tell which game they are from by their target.
std::vector<GameRecord> labelled_games(int count, int first_label) {
    std::vector<GameRecord> records = random_games(count, 20, first_label);
    for (GameRecord& record : records) {
        record.scores.assign(record.moves.size(), static_cast<std::int16_t>(first_label++));
    }
    return records;
}

int label_of(Sample sample) {
    return static_cast<int>(std::lround(-300 * std::log(1 / sample.target(0) - 1)));
}

std::vector<int> drawn_labels(std::span<const WeightedData> data, const TrainSettings& settings,
                              std::uint64_t total, SamplePool::Storage& storage,
                              Split split = Split::training) {
    SamplePool pool(data, settings, {split, total, Random(1)}, storage);
    std::vector<int> labels;
    for (auto samples = pool.next(); !samples.empty(); samples = pool.next()) {
        for (const Sample sample : samples) labels.push_back(label_of(sample));
    }
    return labels;
}

class Pool : public testing::Test {
protected:
    std::vector<int> draw(std::uint64_t total, Split split = Split::training) {
        return drawn_labels(set.data, settings, total, storage, split);
    }

    DataSet set;
    TrainSettings settings = plain_settings();
    SamplePool::Storage storage;
};

TEST_F(Pool, GivesEachPositionOnceInAnEpochThoughLittleFitsInMemory) {
    std::multiset<int> expected;
    for (int file = 0; file < 20; ++file) {
        const std::vector<GameRecord> games = labelled_games(10, 10 * file);
        set.add(games);
        for (const GameRecord& game : games) expected.insert(game.scores.begin(), game.scores.end());
    }
    settings.memory = 64 << 10;
    ASSERT_EQ(survey_data(set.data, settings)[Use::trained], expected.size());
    const std::vector<int> labels = draw(expected.size());
    EXPECT_EQ(std::multiset(labels.begin(), labels.end()), expected);
    EXPECT_GT(std::set(labels.begin(), labels.begin() + 50).size(), 15U) << "games are mixed";

    std::size_t held_bytes = 0;
    for (const auto& file : storage.files) held_bytes += file.second.front().samples.bytes();
    EXPECT_LE(held_bytes, settings.memory);
}

TEST_F(Pool, DrawsPositionsInProportionToTheirWeights) {
    set.add(labelled_games(20, 0), 0.5);
    set.add(labelled_games(10, 100), 3);
    set.add(labelled_games(10, 200), 0);
    std::array<int, 3> counts{};
    for (const int label : draw(40'000)) ++counts[label / 100];
    EXPECT_NEAR(counts[0], 10'000, 600);
    EXPECT_EQ(counts[0] + counts[1], 40'000);
}

TEST_F(Pool, CountsAFileListedTwiceDouble) {
    set.add(labelled_games(5, 0));
    set.add(labelled_games(5, 100));
    set.data.push_back(set.data.back());
    const auto from_first = std::ranges::count_if(draw(9000), [](int label) { return label < 100; });
    EXPECT_NEAR(static_cast<double>(from_first), 3000, 200);
}

TEST_F(Pool, KeepsAGameOnOneSideOfTheSplit) {
    set.add(labelled_games(100, 0));
    settings.validation_share = 0.3;
    const std::vector<int> training = draw(5000);
    const std::vector<int> validation = draw(5000, Split::validation);
    std::set games(training.begin(), training.end());
    const std::size_t training_games = games.size();
    games.insert(validation.begin(), validation.end());
    EXPECT_EQ(games.size(), 100U);
    EXPECT_EQ(training_games + std::set(validation.begin(), validation.end()).size(), 100U);
    EXPECT_EQ(validation.size() + survey_data(set.data, settings)[Use::trained],
              set.data[0].file->position_count());
}

TEST_F(Pool, IsSurveyedWithEachPositionCountedOnce) {
    set.add(random_games(40, 60));
    settings = {.target = TargetKind::score, .first_ply = 5, .validation_share = 0.3};
    const DataSurvey survey = survey_data(set.data, settings);
    EXPECT_EQ(std::accumulate(survey.by_use.begin(), survey.by_use.end(), 0ULL),
              set.data[0].file->position_count());
    for (const Use use : {Use::held_out, Use::early, Use::noisy, Use::trained}) EXPECT_GT(survey[use], 0U);
    EXPECT_FALSE(survey.estimated);
}

TEST_F(Pool, GivesTheSameOnAnyNumberOfThreads) {
    for (int file = 0; file < 6; ++file) set.add(labelled_games(5, 10 * file));
    const std::vector<int> alone = draw(1000);
    settings.cores = 3;
    storage = {};
    EXPECT_EQ(draw(1000), alone);
}

TEST_F(Pool, ReplaysAgainWhenAFileOrASettingHasChanged) {
    std::vector<GameRecord> games = labelled_games(1, 7);
    set.add(games);
    EXPECT_THAT(draw(20), testing::Each(7));
    games[0].scores.assign(20, 8);
    set.clear();
    set.add(games);
    EXPECT_THAT(draw(20), testing::Each(8));
    settings.score_scale = 150;
    EXPECT_THAT(draw(20), testing::Each(16));
    set.data[0].score_scale = 600;
    EXPECT_THAT(draw(20), testing::Each(4));
}

TEST_F(Pool, RefusesDataWithNothingToTrainOn) {
    set.add({});
    EXPECT_EQ(input_error([&] { draw(10); }), "no positions to train on: the data is empty");
    set.add(labelled_games(3, 0));
    settings.first_ply = 20;
    EXPECT_EQ(survey_data(set.data, settings)[Use::trained], 0U);
    EXPECT_THAT(input_error([&] { draw(10); }),
                testing::StartsWith("no positions to train on: each of the 60"));
}

TEST_F(Pool, RefusesTdOnLonePositions) {
    set.add({{.start = game_named("chess").start()->pack(),
              .moves = {MoveCode::none},
              .scores = {5},
              .lone = true}});
    settings.first_ply = 10;
    EXPECT_THAT(draw(2), testing::ElementsAre(5, 5));
    settings.target = TargetKind::td;
    EXPECT_THAT(input_error([&] { draw(2); }), testing::HasSubstr("0.games: TD(lambda) needs whole games"));
}

TEST_F(Pool, NamesTheFileAndOffsetOfAnIllegalMove) {
    std::vector<GameRecord> games = labelled_games(3, 0);
    games[1].moves[1] = games[1].moves[0];
    set.add(games);
    const std::string offset = std::to_string(set.data[0].file->blocks()[0].offset);
    EXPECT_THAT(input_error([&] { draw(10); }),
                testing::HasSubstr("0.games: offset " + offset +
                                   ": record 2 of the block: the move at ply 2 is not legal"));
}

TEST_F(Pool, RefusesANegativeWeight) {
    set.add(labelled_games(1, 0), -1);
    EXPECT_THAT(input_error([&] { draw(10); }), testing::HasSubstr("its weight is -1"));
}

}  // namespace
}  // namespace nihilo
