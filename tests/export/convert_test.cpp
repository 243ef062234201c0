// What `convert` and `train` take and say about a chess network's buckets.
#include "data/network_io.h"
#include "data/samples.h"
#include "system/process.h"

namespace nihilo::samples {
namespace {

class BucketCommands : public testing::Test {
protected:
    void SetUp() override { NEED_GAME("chess"); }

    void expect_said(std::vector<std::string> words, int status,
                     const std::vector<std::string>& parts) const {
        words.insert(words.begin(), NIHILO_PROGRAM);
        words.emplace_back("--json");
        const ProgramResult result = run_program({words, folder_.path()}, 200);
        EXPECT_EQ(result.status.code, status) << result.output;
        for (const std::string& part : parts) EXPECT_THAT(result.output, testing::HasSubstr(part));
    }

    const std::string map_ = "[0,0,1,1,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,1]";
    ScratchFolder folder_;
};

TEST_F(BucketCommands, CarryARecipesMapThroughTrainingToBulletAndBack) {
    save(folder_ / "a.games", "chess", games("chess", 4, 40));
    const std::vector<std::string> train{"train", "a.games", "--epochs", "1", "--threads", "1", "--arch"};
    const auto with = [](std::vector<std::string> words, const std::vector<std::string>& more) {
        words.insert(words.end(), more.begin(), more.end());
        return words;
    };
    expect_said(with(train, {"halfkav2hm3-16", "--out", "a.nnue"}), 2, {"a map of its own"});
    expect_said(with(train, {"halfkav2hm3-16", "--out", "a.nnue", "--set", "network.king_buckets=" + map_}),
                0, {});
    expect_said(with(train, {"halfkav2hm3-32-out2", "--out", "b.nnue", "--start", "a.nnue"}), 0, {});
    expect_said(
        {"convert", "b.nnue", "quantised.bin"}, 0,
        {R"("king_buckets":)" + map_, R"("mirrored":1)", R"("output_buckets":2)", "(pieces - 2) / 16"});

    // As bullet would have left it, without Nihilo's note.
    std::filesystem::resize_file(folder_ / "quantised.bin", 2 * ((3 * 768 + 5) * 32 + 2));
    expect_said({"convert", "quantised.bin", "c.nnue"}, 2, {"--king-buckets"});
    expect_said({"convert", "quantised.bin", "c.nnue", "--king-buckets", map_, "--output-buckets", "2"}, 0,
                {});
    const Network trained = read_network(folder_ / "b.nnue");
    const Network imported = read_network(folder_ / "c.nnue");
    EXPECT_EQ(imported.architecture, trained.architecture);
    EXPECT_TRUE(imported.feature_weights == trained.feature_weights && imported.head == trained.head);
}

TEST_F(BucketCommands, RefuseOptionsThatDoNotFit) {
    write_network(folder_ / "a.nnue", network("chess", "psq-16"));
    expect_said({"convert", "a.nnue", "a.h", "--mirrored"}, 2, {"--mirrored does not apply to reading nnue"});
    expect_said({"convert", "a.nnue", "quantised.bin"}, 0, {R"("mirrored":0)"});
    expect_said({"convert", "quantised.bin", "b.nnue", "--king-buckets", "8"}, 2, {"expected 32 numbers"});
    expect_said({"convert", "quantised.bin", "b.nnue", "--king-buckets", "0,x"}, 2, {"'x' is not a bucket"});
    expect_said({"convert", "quantised.bin", "b.nnue", "--mirrored"}, 0, {R"("arch":"psqhm-16")"});
}

}  // namespace
}  // namespace nihilo::samples
