#include <algorithm>

#include "data/network_io.h"
#include "protocols/conversation.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

class HubEngine : public testing::Test {
protected:
    void SetUp() override {
        for (const char* game : {"international", "english", "russian"}) {
            NEEDS_GAME(game);
        }
    }
};

/// pydraughts splits a line at the spaces outside quotes, and each part at its one equals sign.
bool has_only_pairs(const std::string& line) {
    bool quoted = false;
    int signs = 0;
    for (const char letter : line.substr(line.find(' ') + 1) + ' ') {
        quoted = quoted != (letter == '"');
        signs += letter == '=' ? 1 : 0;
        if (letter == ' ' && !quoted && std::exchange(signs, 0) != 1) return false;
    }
    return !quoted;
}

TEST_F(HubEngine, SpeaksOnlyInPairs) {
    const Lines lines = answers("", "hub\ninit\nnew-game\npos start\nlevel depth=3\ngo think\n");
    EXPECT_THAT(lines[1], StartsWith("param name=variant value=normal type=enum values=\""));
    for (const std::string& line : lines)
        EXPECT_TRUE(line == "wait" || line == "ready" || has_only_pairs(line)) << line;
    EXPECT_THAT(lines.back(), testing::MatchesRegex("done move=3[1-5]-[23][0-9] ponder=[0-9]+-[0-9]+"));
}

TEST_F(HubEngine, PlaysEveryVariant) {
    for (const Rules* rules : all_games()) {
        if (rules->info().protocol != Protocol::hub) continue;
        const auto board = rules->start();
        const MoveCode first = board->legal_moves()[0];
        const std::string position = "pos pos=" + board->position_text(Notation::protocol) + " moves=\"" +
                                     board->move_text(first, Notation::protocol) + "\"";
        ASSERT_TRUE(board->play(first));
        const Lines lines =
            answers("", "hub\nset-param name=variant value=" + std::string(rules->info().protocol_variant) +
                            "\ninit\n" + position + "\nlevel nodes=500\ngo think");
        EXPECT_THAT(lines_starting(lines, "error"), IsEmpty());
        EXPECT_TRUE(board->parse_move(split_words(lines.back())[1].substr(5), Notation::protocol))
            << lines.back();
    }
}

TEST_F(HubEngine, NumbersSmallBoardsAsPydraughtsDoes) {
    const Lines english =
        answers("english", "pos pos=WeeeeeeeeebeeeeeeebeeeeweeeeeeeeW\nlevel depth=3\ngo think");
    EXPECT_EQ(english.back(), "done move=10x26x15x23");
    EXPECT_THAT(english[english.size() - 2], HasSubstr(" score=99.99 "));
    EXPECT_EQ(answers("russian", "pos pos=WeeeeeeeeebeeeeeeebeeeweeeeeeWeee\nlevel depth=3\ngo think").back(),
              "done move=10x26x14x22");
}

TEST_F(HubEngine, TakesEveryFormOfLevel) {
    for (const char* level :
         {"time=-0.5 inc=0.25", "time=0", "moves=40 time=0.2", "move-time=0.01", "infinite"}) {
        const Lines lines = answers("international", std::string("level ") + level + "\ngo think");
        EXPECT_THAT(lines_starting(lines, "error"), IsEmpty()) << level;
        EXPECT_THAT(lines.back(), StartsWith("done move=")) << level;
    }
}

TEST_F(HubEngine, ALevelLastsUntilTheNextAndTheIncrementComesFirst) {
    const Lines lines = answers("international",
                                "level depth=2\ngo think\ngo think\n"
                                "level depth=8\nlevel time=-1 inc=90000\ngo think");
    EXPECT_THAT(lines_starting(lines, "info depth=2 "), SizeIs(3));
    EXPECT_THAT(lines_starting(lines, "info depth=3 "), SizeIs(1));
    EXPECT_THAT(lines[lines.size() - 2], StartsWith("info depth=8 "));
}

TEST_F(HubEngine, ABadCommandGetsOneErrorAndChangesNothing) {
    for (const char* command :
         {"level time=soon", "level move-time=nan", "level depth",
          "set-param name=variant-path value=absent.ini", "set-param name=tt-size value=99",
          "set-param name=level value=\"3", "set-param"}) {
        const Lines lines =
            answers("international",
                    std::string("pos start moves=\"32-28 19-23\"\nlevel depth=1\n") + command + "\ngo think");
        ASSERT_THAT(lines, SizeIs(3)) << command;
        EXPECT_TRUE(lines[0].starts_with("error message=") && has_only_pairs(lines[0])) << lines[0];
        EXPECT_THAT(lines[2], StartsWith("done move=28x19x23"));
    }
}

TEST_F(HubEngine, IgnoresWhatItDoesNotKnow) {
    const Lines lines = answers("international",
                                "level depth=1 style=wild\ngo think\ndance\nsing song=\"unfinished\n"
                                "set-param name=book value=true\nset-param name=bb-size value=6\n"
                                "set-param name=seed value=2 loud colour=red\nlevel ply=3\n"
                                "pos start fresh moves=\"32-28 19-23\" by=me\ngo think hard=\"yes");
    EXPECT_THAT(lines, ElementsAre(StartsWith("info depth=1 "), StartsWith("done move="),
                                   StartsWith("info depth=1 "), StartsWith("done move=28x19x23")));
}

TEST_F(HubEngine, CanNumberNamedSquaresFromTheTop) {
    const auto reply = [](std::string_view game, const std::string& from_top, const std::string& moves) {
        return answers(game, "set-param name=number-from-top value=" + from_top + "\npos start moves=\"" +
                                 moves + "\"\nlevel depth=2\ngo think");
    };
    // After c3-d4 f6-e5, White must play d4xf6.
    EXPECT_THAT(reply("russian", "false", "10-14 23-19").back(), StartsWith("done move=14x23x19 ponder=2"));
    const Lines lines = reply("russian", "true", "22-18 11-15");
    EXPECT_THAT(lines.front(), HasSubstr("pv=\"18x11x15"));
    EXPECT_THAT(lines.back(), testing::MatchesRegex("done move=18x11x15 ponder=[78]x1[56]x11"));
    EXPECT_THAT(reply("russian", "true", "22-99999999999999999999").front(), StartsWith("error "));
    EXPECT_EQ(reply("international", "true", "32-28").back(),
              reply("international", "false", "32-28").back());
}

TEST_F(HubEngine, ARefusedPositionGetsNoMove) {
    for (const std::string command :
         {"pos", "pos pos=Wee", "pos start moves=\"32-28 32-28\"", "pos start moves=\"32-28"}) {
        const Lines lines =
            answers("international", "pos start\nlevel depth=1\n" + command + "\ngo think\nping");
        EXPECT_THAT(lines, ElementsAre(StartsWith("error message=\"pos: "),
                                       StartsWith("error message=\"go: "), "done", "pong"));
        EXPECT_TRUE(has_only_pairs(lines[0])) << lines[0];
    }
}

TEST_F(HubEngine, AnswersPingWhileItPondersAndAnalyses) {
    LiveEngine engine("international");
    for (const auto& [go, release] : {std::pair{"go ponder", "ponder-hit"}, {"go analyze", "stop"}}) {
        engine.ask(std::string("level move-time=0\n") + go, "info depth=6");
        EXPECT_THAT(lines_starting(engine.ask("ping", "pong"), "done"), IsEmpty());
        EXPECT_THAT(engine.ask(release, "done").back(), StartsWith("done move="));
    }
}

TEST_F(HubEngine, ANetworkPicksItsVariantAndIsRefusedByAnother) {
    const ScratchFolder folder;
    const std::string path = (folder / "my net.nnue").string();
    write_network(path, *find_evaluation("random", game_named("english")).network);

    const Lines lines = answers("", "hub\nset-param name=variant value=russian", setup_with(path));
    EXPECT_THAT(lines[1], HasSubstr("value=english"));
    EXPECT_THAT(lines.back(),
                testing::AllOf(StartsWith("error"), HasSubstr("english"), HasSubstr("russian")));
    EXPECT_THAT(answers("english", "set-param name=eval-file value=" + path), IsEmpty());
    EXPECT_THAT(input_error([&] { answers("russian", "hub", setup_with(path)); }), HasSubstr("english"));
}

}  // namespace
}  // namespace nihilo
