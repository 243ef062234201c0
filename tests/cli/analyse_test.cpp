#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "support/needs_game.h"
#include "support/scratch.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

using testing::HasSubstr;

class AnalyseCommand : public testing::Test {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("chess"); }

    Answer analyse(const std::string& text, std::map<std::string, std::vector<std::string>> values = {}) {
        values["FILE"] = {folder_.file("in.pgn", text).string()};
        values.insert({{"--nodes", {"1000"}},
                       {"--net", {"classical"}},
                       {"--json", {}},
                       {"--out", {(folder_ / "out.pgn").string()}}});
        Answer answer = analyse_command().run(
            Arguments(values, Monitor{.say = [&](std::string_view line) { said_ += line; }}));
        answer.once_printed();
        return answer;
    }

    ScratchFolder folder_;
    std::string said_;
};

TEST_F(AnalyseCommand, ReportsEachMoveAndSumsUpPlayersByName) {
    Answer answer = analyse(R"([White "Ann"][Black "Bo"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0
[Variant "Unknown"] 1. e4 *
[White "Bo"][Black "Ann"][Termination "time forfeit"] 1. d4 d5 2. Kd3 0-1)");
    const nlohmann::json json = nlohmann::json::parse(answer.json());
    const nlohmann::json& moves = json["games"][0]["moves"];
    EXPECT_EQ(moves[5]["move"], "g8f6");
    EXPECT_EQ(moves[5]["judgement"], "blunder");
    EXPECT_EQ(moves[5]["score"], -31999);
    EXPECT_EQ(moves[6]["best"], "h5f7");
    EXPECT_EQ(json["games"][1]["number"], 3);
    EXPECT_EQ(json["games"][1]["moves"].size(), 2U);
    EXPECT_EQ(json["skipped_games"], 1);
    EXPECT_EQ(json["players"][1]["name"], "Bo");
    EXPECT_EQ(json["players"][1]["moves"], 4);
    EXPECT_EQ(json["players"][1]["blunders"], 1);
    EXPECT_THAT(answer.text, HasSubstr("%  Ann\n"));
    EXPECT_THAT(said_, testing::AllOf(HasSubstr("line 3: 'Kd3'"),
                                      HasSubstr("line 2: the game is of type 'Unknown'")));
    EXPECT_THAT(read_text(folder_ / "out.pgn"),
                testing::AllOf(HasSubstr("{[%eval #1,"), HasSubstr("\n\n[Variant \"Unknown\"] 1. e4 *\n\n")));
    answer = {};  // It holds the journal open, and until then Windows keeps the name.
    EXPECT_FALSE(std::filesystem::exists(folder_ / "out.pgn.journal"));
}

TEST_F(AnalyseCommand, RefusesWhatWouldLoseOrMislead) {
    const auto refusal = [&](const std::string& text,
                             const std::map<std::string, std::vector<std::string>>& values) {
        return input_error([&] { analyse(text, values); });
    };
    EXPECT_THAT(refusal("1. e5 *", {}), HasSubstr("no game that can be used"));
    EXPECT_THAT(refusal("1. e4 e4 *", {{"--strict", {}}}), HasSubstr("line 1: 'e4'"));
    EXPECT_THAT(refusal("1. e4 *", {{"--movetime", {"5"}}}), HasSubstr("exactly one of"));
    EXPECT_THAT(refusal("1. e4 *", {{"--out", {(folder_ / "in.pgn").string()}}}),
                HasSubstr("would overwrite"));
    EXPECT_THAT(refusal("1. e4 *", {{"--out", {(folder_ / "out.csa").string()}}}), HasSubstr("not .csa"));
    EXPECT_THAT(refusal("1. e4 *", {{"--out", {"-"}}}), HasSubstr("name a file"));
    folder_.file("out.pgn", "precious");
    EXPECT_THAT(refusal("1. e4 *", {}), HasSubstr("--force"));
    EXPECT_EQ(refusal("1. e4 *", {{"--force", {}}}), "no error");
}

}  // namespace
}  // namespace nihilo
