#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "data/games_file.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/program.h"
#include "support/sanitized.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

using testing::HasSubstr;

class TrainCommand : public testing::Test {
protected:
    void SetUp() override {
        NIHILO_NEEDS_GAME("chess");
        write_games("a.games", Origin::zero, 1);
    }

    /// Games of four quiet plies, won as often as sigmoid(score / 100) says. Scores are then multiplied.
    void write_games(const std::string& name, Origin origin, int factor, int games = 3000) const {
        GamesWriter writer(folder_ / name, game_named("chess"), origin);
        Random random(1);
        for (int game = 0; game < games; ++game) {
            const int score = random.between(-300, 300);
            const bool won = random.below(1000) < 1000 / (1 + std::exp(-score / 100.0));
            GameRecord record{.start = opening_->rewound()->pack(),
                              .outcome = won ? Outcome::first_wins : Outcome::second_wins};
            record.moves.assign(opening_->moves().begin(), opening_->moves().end());
            for (const int sign : {1, -1, 1, -1})
                record.scores.push_back(static_cast<std::int16_t>(sign * score * factor));
            writer.add(record);
        }
        writer.finish();
    }

    /// In the script, `$T` is the command with the options that every test gives.
    ProgramResult shell(const std::string& script) const {
        const std::string prelude = R"(n() { exec "$0" "$@"; }; T='n )" + command_ + "'; ";
        return run_program({{"bash", "-c", prelude + script, NIHILO_PROGRAM}, folder_.path()}, 200);
    }
    nlohmann::json train(const std::string& arguments) const {
        const ProgramResult result = run_nihilo(command_ + "--epochs 2 " + arguments, folder_.path());
        EXPECT_TRUE(result.status.succeeded()) << result.errors;
        const nlohmann::json answer = nlohmann::json::parse(result.output);
        for (const auto& note : answer["notes"])
            EXPECT_THAT(result.errors, HasSubstr(note.get<std::string>()));
        return answer;
    }
    std::string refusal_of(const std::string& arguments) const {
        const ProgramResult result = run_nihilo(command_ + arguments, folder_.path());
        EXPECT_EQ(result.status.code, 2);
        return result.errors;
    }
    std::uint32_t weights(const std::string& name) const { return fingerprint(read_network(folder_ / name)); }

    const std::string command_ = "train --arch psq-16 --threads 2 --json ";
    ScratchFolder folder_;
    std::unique_ptr<Board> opening_ =
        find_game("chess") ? board_at("chess", "", "e2e4 e7e5 g1f3 b8c6") : nullptr;
};

TEST_F(TrainCommand, ReplacesAFileOnlyWithForce) {
    const Bytes precious = read_file(folder_.file("b.games", "hours of games"));
    EXPECT_THAT(refusal_of("a.games --out b.games"), HasSubstr("--force"));
    EXPECT_EQ(read_file(folder_ / "b.games"), precious);
    train("a.games --out b.games --force");
    EXPECT_EQ(read_network(folder_ / "b.games").game, "chess");
    EXPECT_THAT(refusal_of("a.games --start b.games --out b.games"), HasSubstr("--force"));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "b.games.journal"));
}

TEST_F(TrainCommand, LosesNothingToAFailedPrint) {
    NIHILO_NEEDS_LINUX("/dev/full");
    const nlohmann::json unbroken = train("a.games --out unbroken");
    EXPECT_FALSE(shell("$T --epochs 2 a.games --out net >/dev/full 2>&-").status.succeeded());
    EXPECT_EQ(weights("net"), weights("unbroken"));
    EXPECT_THAT(refusal_of("a.games --epochs 3 --out net"), HasSubstr("--epochs was '2' and is now '3'"));
    const nlohmann::json again = train("a.games --out net");
    EXPECT_EQ(again["resumed_positions"], unbroken["positions"]);
    EXPECT_EQ(again["loss"], unbroken["loss"]);
    EXPECT_FALSE(std::filesystem::exists(folder_ / "net.journal"));
}

TEST_F(TrainCommand, HearsSigtermAndKeepsItsWorkFromAChangedFile) {
    NIHILO_NEEDS_POSIX("SIGTERM");
    // The journal outgrows its terms with the first save.
    const ProgramResult result = shell(
        "$T --epochs 1M a.games --out net & until [ -n \"$(find . -name net.journal -size +9)\" ]; do sleep "
        "0.05; done; "
        "kill -TERM $!; wait $!");
    EXPECT_FALSE(result.status.overdue);
    EXPECT_THAT(result.errors, HasSubstr("the same command carries on"));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "net")) << "a half-trained network is no result";
    write_games("a.games", Origin::zero, 2);
    EXPECT_THAT(refusal_of("--epochs 1M a.games --out net"), HasSubstr("the digest of a.games"));
}

TEST_F(TrainCommand, FailsAtOnceIfThreadsCannotStart) {
    NIHILO_NEEDS_LINUX("ulimit -v");
    if (sanitized) GTEST_SKIP() << "a sanitizer cannot run in so little address space";
    const ProgramResult result =
        shell("ulimit -s 500000 -v 1400000; n train a.games --arch psq-16 --threads 4 --out net");
    EXPECT_EQ(result.status.code, 1);
    EXPECT_THAT(result.errors, HasSubstr("thread"));
}

TEST_F(TrainCommand, AStartLendsItsKingBucketMapButNotItsAttackInputs) {
    const auto fit = [&](const std::string& options) {
        return shell("n train a.games --epochs 1 " + options);
    };
    std::string map = "0,1";
    for (int square = 2; square < 32; ++square) map += ",2";
    ASSERT_EQ(fit("--arch halfkav2hm3-16 --set network.king_buckets=[" + map + "] --out plain").status.code,
              0);
    EXPECT_EQ(fit("--arch halfkav2hm3-16-attacks --start plain --out grown").status.code, 0);
    EXPECT_THAT(fit("--arch halfkav2hm3-16 --start grown --out back").errors,
                HasSubstr("lose the attack inputs"));
}

TEST_F(TrainCommand, TakesIdenticalFilesOnceAndSaysSo) {
    std::filesystem::copy_file(folder_ / "a.games", folder_ / "copy.games");
    const nlohmann::json answer = train("a.games copy.games ./a.games --out thrice");
    EXPECT_EQ(answer["duplicate_files"], 2);
    EXPECT_EQ(answer["notes"][0], "copy.games is identical to a.games, so it is taken once.");
    train("a.games --out once");
    EXPECT_EQ(weights("thrice"), weights("once"));
    EXPECT_EQ(read_network(folder_ / "thrice").lineage.positions, 12000U);
}

TEST_F(TrainCommand, TakesOnlyTheLongerOfTwoFilesFromOneSeed) {
    write_games("fewer.games", Origin::zero, 1, 1000);
    train("a.games --out alone");
    for (const std::string files : {"fewer.games a.games", "a.games fewer.games"}) {
        const nlohmann::json answer = train(files + " --out both --force");
        EXPECT_EQ(answer["duplicate_files"], 1);
        EXPECT_EQ(answer["notes"][0], "All of fewer.games is also in a.games, so it is taken once.");
        EXPECT_EQ(weights("both"), weights("alone"));
    }
}

TEST_F(TrainCommand, FitsEachImportedFilesScaleToItsResults) {
    write_games("a.games", Origin::zero, 3);
    write_games("small.games", Origin::imported, 1);
    write_games("large.games", Origin::imported, 6);
    const nlohmann::json answer = train("a.games small.games large.games --out all");
    EXPECT_EQ(answer["score_scales"][0], 300) << "Nihilo's own scores have the recipe's scale";
    EXPECT_NEAR(answer["score_scales"][1], 100, 10);
    EXPECT_NEAR(answer["score_scales"][2], 600, 60);
    EXPECT_THAT(answer["notes"].dump(),
                HasSubstr("large.games: its score scale is " + answer["score_scales"][2].dump()));
    EXPECT_NEAR(answer["score_agreement"], 0.785, 0.03) << "the mean of sigmoid(x) from 0 to 3";

    train("small.games --score-scale 100 --out small");
    train("large.games --score-scale 600 --out large");
    EXPECT_EQ(weights("small"), weights("large")) << "the targets are the same";
}

TEST_F(TrainCommand, SaysWhatItLeavesOutAndStrictRefusesABadGame) {
    folder_.file("few.pgn", R"([Result "1-0"]

1. e4 {+0.30/9} d5 {-0.20/9} 2. exd5 {+0.40/9} Qxd5 {-0.30/9} 3. Nc3 {+M9/9} Qa5 1-0

[Result "0-1"]

1. d4 d5 2. c4 e6 0-1

[Result "1-0"]

1. e4 e5 2. Ke3 1-0
)");
    const nlohmann::json answer =
        train("few.pgn --set train.validation_share=0 --set train.first_ply=1 --out net");
    EXPECT_THAT(
        answer["notes"].dump(),
        HasSubstr("Training on 1 of 10 positions. Left out: 5 without a score; 1 scored as won or lost; "
                  "1 before train.first_ply; 2 noisy"));
    EXPECT_EQ(answer["left_out_unscored"], 5);
    EXPECT_EQ(answer["skipped_games"], 1);
    EXPECT_THAT(answer["notes"].dump(), HasSubstr("Ke3"));
    EXPECT_THAT(refusal_of("few.pgn --strict --out other"), HasSubstr("Ke3"));
}

}  // namespace
}  // namespace nihilo
