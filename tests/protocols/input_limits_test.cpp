// No input makes an engine's memory grow without bound, or leaves its client waiting.
#include "protocols/conversation.h"
#include "protocols/inbox.h"
#include "protocols/input_line.h"

namespace nihilo {
namespace {

/// The command, with spaces after it up to that many bytes.
std::string padded(std::string command, std::size_t bytes = max_input_line_bytes + 1) {
    command.resize(bytes, ' ');
    return command + '\n';
}

TEST(InputLimits, ALineMayBeAsLongAsTheLimit) {
    std::istringstream input(padded("a b", max_input_line_bytes) + padded("c d") + "e");
    for (const auto& [text, overlong] : {std::pair{"a b", false}, {"c", true}, {"e", false}}) {
        const InputLine line = read_input_line(input).value();
        EXPECT_EQ(line.text, text);
        EXPECT_EQ(line.overlong, overlong);
    }
    EXPECT_FALSE(read_input_line(input));
}

TEST(InputLimits, AnOverlongCommandGetsAnErrorAndTheAnswerThatIsOwed) {
    struct Case {
        const char *game, *position, *go, *no_move, *ping, *pong;
    };
    for (const Case& it :
         {Case{"chess", "position startpos", "go depth 1", "bestmove 0000", "isready", "readyok"},
          {"shogi", "position startpos", "go depth 1", "bestmove resign", "isready", "readyok"},
          {"english", "pos start", "go think", "done", "ping", "pong"}}) {
        NEEDS_GAME(it.game);
        const auto too_long = HasSubstr("limit of 1 MB");
        EXPECT_THAT(answers(it.game, padded(it.go) + padded(it.ping) + padded(it.position) + it.go),
                    ElementsAre(too_long, it.no_move, too_long, it.pong, too_long, HasSubstr("no position"),
                                it.no_move));
    }
}

TEST(InputLimits, AFullInboxTellsTheSearchThatNoStopCanCome) {
    Inbox inbox;
    inbox.push({std::string(Inbox::max_bytes, 'x')});
    EXPECT_TRUE(inbox.poll().closed);
    std::jthread reader([&] { inbox.push({"next"}); });
    inbox.take();
    EXPECT_EQ(inbox.take().value().text, "next");
    EXPECT_FALSE(inbox.poll().closed);
}

}  // namespace
}  // namespace nihilo
