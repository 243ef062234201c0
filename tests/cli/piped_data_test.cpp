// Data on standard input and in folders, and the options of `convert` that change it.
#include <nlohmann/json.hpp>

#include "data/network_io.h"
#include "data/packing.h"
#include "data/samples.h"
#include "nnue/network_file.h"
#include "support/program.h"

namespace nihilo::samples {
namespace {

using testing::HasSubstr;

class PipedData : public testing::Test {
protected:
    void SetUp() override {
        NEED_GAME("chess");
        convert(save(folder_ / "a.games", "chess", games("chess", 30, 40)), folder_ / "a.binpack");
        const Bytes bytes = read_file(folder_ / "a.binpack");
        binpack_.assign(bytes.begin(), bytes.end());
    }

    nlohmann::json answer(const std::string& arguments, const std::string& input = "") const {
        const ProgramResult result = run_nihilo(arguments + " --json", folder_.path(), input);
        EXPECT_TRUE(result.status.succeeded()) << result.errors;
        return nlohmann::json::parse(result.output);
    }
    std::string error(const std::string& arguments, const std::string& input = "") const {
        const ProgramResult result = run_nihilo(arguments, folder_.path(), input);
        EXPECT_EQ(result.status.code, 2);
        return result.errors;
    }
    std::uint32_t trained_on(const std::string& files, const std::string& input = "") const {
        answer("train " + files + " --arch psq-16 --epochs 1 --threads 1 --out net --force", input);
        return fingerprint(read_network(folder_ / "net"));
    }

    ScratchFolder folder_;
    std::string binpack_;
};

TEST_F(PipedData, ConvertAndInspectReadStandardInput) {
    EXPECT_EQ(answer("convert - b.games --from binpack", binpack_)["positions"], 30 * 40);
    EXPECT_EQ(texts(load(folder_ / "b.games")), texts(load(folder_ / "a.games")));
    EXPECT_EQ(answer("inspect -", binpack_), answer("inspect a.binpack"));

    // More than one read takes.
    const std::string pgn = "1. e4 e5 1-0\n" + std::string(300'000, '\n') + "1. d4 0-1\n";
    EXPECT_EQ(answer("convert - c.games --from pgn", pgn)["games"], 2);
    EXPECT_EQ(answer("convert - d.games --from pgn", zstd(pgn))["games"], 2);
}

TEST_F(PipedData, BadInputWritesNothing) {
    const std::string packed = gzip(binpack_);
    EXPECT_THAT(error("convert - out.games", packed.substr(0, packed.size() - 1)),
                HasSubstr("standard input: the gzip data is cut short"));
    EXPECT_THAT(error("convert - out.games", "1. e4 1-0"), HasSubstr("--from"));
    EXPECT_THAT(error("convert - out.games --from pgn"), HasSubstr("empty"));
    EXPECT_THAT(error("convert - out.nnue --from nnue"), HasSubstr("only from a file"));
    EXPECT_THAT(error("convert a.games - --to pgn"), HasSubstr("name a file"));
    EXPECT_THAT(error("convert a.games out.games --nodes 5"), HasSubstr("--rescore"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 2);
}

TEST_F(PipedData, OptionsAreCheckedBeforeTheDataIsRead) {
    EXPECT_THAT(error("convert - out.psv --from pgn --strict", "1. e5 1-0"), HasSubstr("cannot hold chess"));
    EXPECT_THAT(error("convert - out.games --from pgn --strict --rescore no.nnue", "1. e5 1-0"),
                HasSubstr("no.nnue"));
}

TEST_F(PipedData, TrainingGivesTheSameWeightsHoweverTheDataComes) {
    const std::uint32_t expected = trained_on("a.binpack");
    EXPECT_EQ(trained_on("-", zstd(binpack_)), expected);
    write_file(folder_ / "in/a.binpack.gz", gzip(binpack_));
    write_file(folder_ / "in/copy/a.binpack", binpack_);
    write_file(folder_ / "in/notes.md", "words");
    EXPECT_EQ(trained_on("in --weight 1"), expected);
    EXPECT_THAT(error("convert in in/copy/a.binpack --force"), HasSubstr("this is an input"));
}

TEST_F(PipedData, ConvertFiltersByRatingAndRescores) {
    const auto game = [](const std::string& rating, const std::string& moves) {
        return "[WhiteElo \"2500\"]\n[BlackElo \"" + rating + "\"]\n\n" + moves + " 1-0\n\n";
    };
    folder_.file("a.pgn", game("2400", "1. e4 d5 2. exd5 Nf6") + game("1500", "1. d4"));
    EXPECT_EQ(answer("convert a.pgn a.txt --min-rating 2000 --rescore material")["skipped_rating"], 1);
    std::vector<int> scores;
    for (const GameRecord& record : load(folder_ / "a.txt")) scores.push_back(record.scores[0]);
    EXPECT_THAT(scores, testing::ElementsAre(0, 0, 0, -100));
    EXPECT_THAT(error("convert a.pgn b.txt --min-rating 2000 --max-rating 1000"), HasSubstr("above"));
}

}  // namespace
}  // namespace nihilo::samples
