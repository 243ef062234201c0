#include "analysis/analysis.h"

#include <gmock/gmock.h>

#include "data/document_file.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

using testing::ElementsAreArray;
using testing::HasSubstr;

class ChessAnalysis : public testing::Test {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("chess"); }

    static AnalysisSettings settings(int threads = 1) {
        return {.limits = {.hard_nodes = 1500},
                .evaluations = {{&game_named("chess"), {.kind = Evaluation::Kind::classical}}},
                .threads = threads};
    }

    /// A letter for each move: the first of its judgement.
    std::string judged(std::string_view text) const {
        const std::vector<GameDocument> games = read_documents(text, game_named("chess"));
        Journal journal(folder_ / "out", {{"text", std::string(text)}}, Existing::replace, {});
        Analysis analysis(games, journal);
        analysis.run(settings());
        const std::span<const Appraisal> found = analysis.appraisals(0);
        std::string letters;
        for (std::size_t ply = 0; ply < games[0].moves.size(); ++ply)
            letters +=
                info_of(judge_loss(lost_chances(found[ply], games[0].moves[ply], found[ply + 1]))).name[0];
        return letters;
    }

    ScratchFolder folder_;
};

TEST_F(ChessAnalysis, BlamesTheMoveThatThrowsTheGameAway) {
    EXPECT_THAT(judged("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"), testing::EndsWith("bg"));
    EXPECT_EQ(judged("[FEN \"7k/5K2/8/6Q1/8/8/8/8 w - - 0 1\"] 1. Qg6"), "b");  // Stalemate.
    // The same loss of a knight matters only while the game is open.
    EXPECT_EQ(judged("[FEN \"6k1/pp3ppp/2n5/8/8/2N5/PP3PPP/6K1 w - - 0 1\"] 1. Nb5 a6 2. Nd4").back(), 'b');
    EXPECT_EQ(judged("[FEN \"6k1/pp3ppp/2n5/8/8/2N5/PP3PPP/QR4K1 w - - 0 1\"] 1. Nb5 a6 2. Nd4").back(), 'g');
}

TEST_F(ChessAnalysis, GoesOnPastARepetitionThatNobodyClaimed) {
    EXPECT_EQ(judged("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 e5 6. Ba6").substr(10), "b");
}

TEST_F(ChessAnalysis, FindsTheSameOnAnyThreadsAndAfterAStop) {
    const std::vector<GameDocument> games =
        read_documents("1. e4 c5 * 1. Ke2 * 1. d4 f5 2. Bg5 h6 *", game_named("chess"));
    Journal whole_journal(folder_ / "whole", {}, Existing::refuse, {});
    Analysis whole(games, whole_journal);
    whole.run(settings());
    EXPECT_TRUE(whole.appraisals(1).empty());

    Journal journal(folder_ / "broken", {}, Existing::refuse, {});
    whole_journal.read([&](ByteSpan entry) {
        if (journal.size() < 5) journal.append(entry);
    });
    Analysis resumed(games, journal);
    const std::atomic<bool> stop = true;
    AnalysisSettings stopped = settings();
    stopped.monitor.stop = StopToken(stop);
    EXPECT_THROW(resumed.run(stopped), Interrupted);
    EXPECT_EQ(resumed.appraisals(0).size(), 3U);
    EXPECT_TRUE(resumed.appraisals(2).empty());

    resumed.run(settings(3));
    EXPECT_TRUE(resumed.is_finished());
    for (const std::size_t game : {0, 2})
        EXPECT_THAT(resumed.appraisals(game), ElementsAreArray(whole.appraisals(game)));
}

TEST(DocumentFile, NamesSurviveEveryEncoding) {
    NIHILO_NEEDS_GAME("chess");
    NIHILO_NEEDS_GAME("shogi");
    const ScratchFolder folder;
    const auto first_player = [&](const std::string& name, const std::string& bytes) {
        return read_document_file(folder.file(name, bytes), nullptr).games.at(0).players[0];
    };
    EXPECT_EQ(first_player("a.pgn", "\xEF\xBB\xBF[White \"Šarić\"]\r\n1. e4"), "Šarić");
    EXPECT_EQ(first_player("a.pgn", "[White \"\x8A\xE9\"]\r1. e4"), "Šé");
    EXPECT_EQ(first_player("a.pgn", "\xEF\xBB\xBF[White \"Šarić\"]\n[Black \"\xE9\"]\n1. e4"), "Šarić");
    EXPECT_EQ(first_player("a.txt", "V2.2\r\nN+\x89\x48\x90\xB6\x82\xA0\r\nPI\r\n+\r\n"),
              "\x89\x48\x90\xB6\x82\xA0");
    std::string wide = "\xFF\xFE";
    for (const char letter : std::string_view("[White \"\xE9\"] 1. e4")) wide += {letter, '\0'};
    EXPECT_EQ(first_player("a.pgn", wide), "é");

    EXPECT_THAT(input_error([&] { first_player("a.pdn", "1. 32-28"); }), HasSubstr("give --game"));
    EXPECT_THAT(input_error([&] { first_player("a.pgn", "{only a comment}"); }), HasSubstr("holds no games"));
    EXPECT_THAT(input_error([&] { first_player("a.kif", "1"); }), HasSubstr("KIF is not read"));
}

TEST(DocumentFile, TextThatIsNotUnicodeKeepsItsBytes) {
    NIHILO_NEEDS_GAME("chess");
    const ScratchFolder folder;
    // Windows-1251, then code page 866 and Shift_JIS with the byte of Latin-1's no-break space.
    const std::string name = "[White \"\xD2\xE0\xEB\xFC\x81\x90\"]";
    const std::string comment = "{\xA4\xA0 \xA0 \x82\xA0}";
    const std::string moves =
        "1.\xA0"
        "e4\re5 " +
        comment + " \xBD-\xBD d4 *";
    const DocumentFile file = read_document_file(folder.file("a.pgn", name + "\r\n" + moves), nullptr);
    EXPECT_FALSE(file.is_utf8);
    ASSERT_EQ(file.games.size(), 2U);
    EXPECT_EQ(file.games[0].text, name + "\n1. e4\ne5 " + comment + " \xBD-\xBD");
    EXPECT_EQ(file.games[0].moves.size(), 2U);
}

}  // namespace
}  // namespace nihilo
