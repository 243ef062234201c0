// What is left out of other programs' files, what is counted, and what is refused.
#include <fmt/core.h>

#include "data/samples.h"

namespace nihilo::samples {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* good_game = "[Event \"good\"]\n[Result \"1-0\"]\n\n1. e4 {+0.30/9} e5 1-0\n\n";

std::string counts_in(const std::string& name, const std::string& text, const Rules* game = nullptr) {
    const ScratchFolder folder;
    return counts(report_of(folder.file(name, text), game));
}

TEST(Skipping, OneBadGameCostsThatGameUnlessReadingIsStrict) {
    NEED_GAME("chess");
    NEED_GAME("chess960");
    NEED_GAME("english");
    for (const auto& [name, expected, cause] : std::vector<std::array<std::string, 3>>{
             {"illegal-move-one-game.pgn", "2 kept, 1 illegal_move", "line 13: 'Ke3' is not a legal move"},
             {"null-move.pgn", "2 kept, 1 null_move", "line 13: '--' is a null move"},
             {"mixed-variants.pgn", "2 kept, 1 other_game", "line 12: the game is of type 'Crazyhouse'"},
             {"mixed-960.pgn", "1 kept, 1 other_game", "--game chess960"},
             {"ambiguous-short-capture.pdn", "1 kept, 1 illegal_move", "line 16: '30x14' is ambiguous"},
             {"contradicted-result.pgn", "1 kept, 1 contradicted_result",
              "says 1-0, but the moves end with 0-1"}}) {
        const ReadingReport report = report_of(foreign_file(name));
        EXPECT_EQ(counts(report), expected);
        EXPECT_EQ(load(foreign_file(name)).size(), report.kept);
        EXPECT_THAT(report.notes().at(0), HasSubstr(cause));
        EXPECT_THAT(load_error(foreign_file(name)), AllOf(HasSubstr(name), HasSubstr(cause)));
    }
    EXPECT_EQ(counts(report_of(foreign_file("mixed-960.pgn"), &game_named("chess960"))), "2 kept");
}

TEST(Skipping, DamagedTextDoesNotSwallowTheNextGame) {
    NEED_GAME("chess");
    for (const char* damaged :
         {"[Event \"a\"]\n1. e4 {never closed e5 1-0\n", "[Event \"a\"]\n1. e4 (1. d4 1-0\n",
          "[Event \"a\"]\n1. e4 ) e5 1-0\n", "[Event a]\n[Result \"1-0\"]\n1. e4 1-0\n",
          "[Event \"a\"]\n1. e4 [#] e5 1-0\n"}) {
        EXPECT_EQ(counts_in("a.pgn", good_game + std::string(damaged) + good_game), "2 kept, 1 malformed")
            << damaged;
    }
    EXPECT_EQ(counts_in("a.pgn", "1. e4 {open 1-0\n1. d4 {a} 1-0\n1. c4 (1. b3\n1. f4 1-0\n"),
              "2 kept, 2 malformed");
    EXPECT_EQ(counts_in("a.pgn", "[FEN \"8/8 w - -\"]\n1. e4 1-0\n"s + good_game), "1 kept, 1 bad_position");
    EXPECT_EQ(counts_in("a.pgn", "1. e4 Z0 2. d4 1-0 1. e4 0000 2. d4 1-0 1. e4 -- 1-0 1. e4 1-0"),
              "2 kept, 2 null_move");
}

TEST(Skipping, AMostlyBadFileIsRefused) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const auto error = [&](const std::string& text, const Rules* game = nullptr) {
        return input_error([&] { load(folder.file("a.pgn", text), game); });
    };
    EXPECT_THAT(error("1. e5 1-0 1. e6 1-0 1. e4 1-0"),
                AllOf(HasSubstr("2 of its 3 games are bad"), HasSubstr("'e5'")));
    EXPECT_EQ(error("1. e4 * 1. d4 * 1. e4 1-0"), "no error");
    const std::string atomic = "[Variant \"Atomic\"] 1. e4 1-0\n";
    EXPECT_THAT(error(atomic + atomic + good_game), HasSubstr("2 of its 3"));
    EXPECT_EQ(error(atomic + atomic + good_game, &game_named("chess")), "no error");
}

TEST(Skipping, AMessageNamesTheRealCause) {
    NEED_GAME("chess");
    NEED_GAME("chess960");
    const ScratchFolder folder;
    const auto error = [&](const std::string& text) {
        return load_error(folder.file("a.pgn", good_game + text));
    };
    EXPECT_THAT(error("1. e4\0 e5 1-0"s), HasSubstr("line 6: the line holds a NUL byte"));
    EXPECT_THAT(error("[White \"a\rb\"]\n1. e4 1-0"), HasSubstr("line 6: a stray carriage return"));
    EXPECT_THAT(error("[FEN \"nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq - 0 1\"]\n1. O-O 1-0"),
                HasSubstr("--game chess960"));
    EXPECT_THAT(load_error(folder.file("a.pgn", "1\0.\0 \0e\0004\0"s)),
                HasSubstr("UTF-16 without a byte-order mark"));
}

TEST(Results, AnEndingOffTheBoardIsNoTrainingData) {
    NEED_GAME("chess");
    const Path forfeit = foreign_file("time-forfeit.pgn");
    EXPECT_EQ(counts(report_of(forfeit)), "0 kept, 1 off_the_board");
    EXPECT_THAT(input_error([&] { load(forfeit); }), HasSubstr("line 5: 'time forfeit'"));
    for (const char* text :
         {"[Termination \"Abandoned\"] 1. e4 1-0", "[Termination \"rules infraction\"] 1. e4 1-0",
          "[Termination \"stalled connection\"] 1. e4 1-0", "[Termination \"anna won on time\"] 1. e4 1-0",
          "[Termination \"Game drawn by timeout vs insufficient material\"] 1. e4 1/2-1/2",
          "1. e4 {+0.30/9 1s, Black disconnects} 1-0", "1. e4 {Black forfeits\non time} 1-0",
          "1. e4 1-0 {Black makes an illegal move: e7e4}", "1. e4 {time} 1-0", "1. e4 {+0.30/9 1s, Time} 1-0",
          "1. e4 {Zeitüberschreitung} 1-0", "1. e4 {Black overstepped the time limit} 1-0",
          "1. e4 {Black crashed} 1-0", "1. e4 {+0.30/9, Black timeout} 1-0",
          "1. e4 {Forfeit due to invalid move: e1e1} 1-0"}) {
        EXPECT_EQ(counts_in("a.pgn", text + "\n"s + good_game), "1 kept, 1 off_the_board") << text;
    }
    for (const char* text : {"[Termination \"adjudication\"] 1. e4 1-0",
                             "[Termination \"time_lord won by resignation\"] 1. e4 1-0",
                             "1. e4 {The attack crashes through} 1-0",
                             "1. e4 {He once lost on time here} e5 {Black resigns} 1-0",
                             "[Termination \"time forfeit\"] 1. f3 e5 2. g4 Qh4# 0-1"}) {
        EXPECT_EQ(counts_in("a.pgn", text), "1 kept") << text;
    }
}

/// Twelve plies, in which both sides' engines give White that lead in pawns.
std::string game_with_lead(double lead, const std::string& result, bool whites_view = false) {
    std::string text;
    double sign = 1;
    for (const char* move : {"a3", "a6", "b3", "b6", "c3", "c6", "d3", "d6", "e3", "e6", "h3", "h6"}) {
        text += fmt::format("{} {{{:+.2f}/9 1s}} ", move, sign * lead);
        if (!whites_view) sign = -sign;
    }
    return text + result + "\n";
}

TEST(Results, AResignationOrAdjudicationNeedsItsLastScoresBehindIt) {
    NEED_GAME("chess");
    NEED_GAME("shogi");
    for (const std::string& text :
         {game_with_lead(9, "0-1"), game_with_lead(-9, "1-0"), game_with_lead(9, "0-1", true),
          game_with_lead(0.2, "1-0"), game_with_lead(-9, "1/2-1/2"),
          "1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Nf3 {[%eval 0.3]} Qh4 {[%eval 8.9]} 0-1\n"s}) {
        EXPECT_EQ(counts_in("a.pgn", text + good_game), "1 kept, 1 off_the_board") << text;
    }
    for (const std::string& text :
         {game_with_lead(9, "1-0"), game_with_lead(-9, "0-1"), game_with_lead(-9, "0-1", true),
          game_with_lead(0.2, "1/2-1/2"), "[Event \"Nihilo convert\"] " + game_with_lead(9, "0-1"),
          "1. f3 {[%eval 5.0]} e5 {[%eval 5.0]} 2. g4 {[%eval 5.0]} Qh4# 0-1"s}) {
        EXPECT_EQ(counts_in("a.pgn", text), "1 kept") << text;
    }
    EXPECT_EQ(counts_in("a.csa", "+7776FU\n'** -900\n-3334FU\n'** -900\n+2726FU\n'** -900\n%TORYO"),
              "0 kept, 1 off_the_board");
}

TEST(Results, OneThatTheLastPositionContradictsIsNoTrainingData) {
    NEED_GAME("chess");
    NEED_GAME("international");
    EXPECT_EQ(counts_in("a.pgn", good_game + "1. f3 e5 2. g4 Qh4# 1-0"s), "1 kept, 1 contradicted_result");
    EXPECT_EQ(counts_in("a.pgn", good_game + "[FEN \"7k/8/8/6Q1/8/8/8/K7 w - -\"] 1. Qg6 1-0"s),
              "1 kept, 1 contradicted_result");
    EXPECT_EQ(
        counts_in("a.pdn", "[FEN \"W:W28:B23\"] 1. 28x19 0-2 [Termination \"Time forfeit\"] 1. 32-28 2-0",
                  &game_named("international")),
        "0 kept, 1 contradicted_result, 1 off_the_board");
}

TEST(Pdn, AVariantTagCountsAsGameTypeDoes) {
    NEED_GAME("international");
    NEED_GAME("russian");
    const Rules* international = &game_named("international");
    EXPECT_THAT(input_error([&] { load(foreign_file("antidraughts-variant-tag.pdn"), international); }),
                HasSubstr("of type 'Antidraughts'"));
    EXPECT_EQ(counts_in("a.pdn", "[Variant \"Standard\"] 1. 32-28 2-0 [Variant \"Frisian\"] 1. 32-28 2-0",
                        international),
              "1 kept, 1 other_game");
    EXPECT_EQ(counts_in("a.pdn", "[Variant \"Russian draughts\"] 1. c3-d4 1-0"), "1 kept");
    const GameRecord lidraughts = load(foreign_file("lidraughts-from-position.pdn"), international).at(0);
    EXPECT_EQ(lidraughts.moves.size(), 2U);
    EXPECT_EQ(lidraughts.outcome, Outcome::second_wins);
}

TEST(Pdn, EnglishWithWhiteFirstIsTurnedRound) {
    NEED_GAME("english");
    const ScratchFolder folder;
    const Rules* english = &game_named("english");
    const auto read = [&](const std::string& text) {
        return texts(load(folder.file("a.pdn", text), english));
    };
    const auto expected = read("1. 10-14 23-19 1-0");
    EXPECT_EQ(texts(load(foreign_file("english-white-first-algebraic.pdn"), english)), expected);
    EXPECT_EQ(read("1. d6-c5 e3-f4 1-0"), expected);
    EXPECT_EQ(read("[GameType \"21,W,8,8,N2,0\"] 1. 23-19 10-14 1-0"), expected);
    EXPECT_EQ(read("[Variant \"American/English\"] [FEN \"W:We3,Ka1:Bd6\"] 1. e3-f4 1-0"),
              read("[FEN \"B:W23:BK4,10\"] 1. 10-14 1-0"));
}

TEST(Pdn, LaterMovesSettleAnAmbiguousCapture) {
    NEED_GAME("english");
    const ScratchFolder folder;
    const auto read = [&](const std::string& moves) {
        return texts(
            load(folder.file("a.pdn", "[FEN \"W:W30:B17,18,25,26,1\"] 1. " + moves), &game_named("english")));
    };
    EXPECT_EQ(read("30x14 {a} 1-5 2. 14-10 17-22 0-1"), read("30x23x14 1-5 2. 14-10 17-22 0-1"));
    EXPECT_EQ(read("30x14 1-5 2. 14-10 18-22 0-1"), read("30x21x14 1-5 2. 14-10 18-22 0-1"));
}

TEST(Csa, AMatchsOwnOutputIsData) {
    NEED_GAME("shogi");
    const std::vector<GameRecord> records = load(foreign_file("own-match-output.csa"));
    ASSERT_EQ(records.size(), 2U);
    EXPECT_EQ(records[1].outcome, Outcome::draw);
    EXPECT_EQ(records[1].moves.size(), 23U);
    EXPECT_EQ(records[1].scores[8], no_score.value);
    EXPECT_EQ(records[1].scores[9], 0);
}

TEST(Csa, IsReadAsServersAndGuisSaveIt) {
    NEED_GAME("shogi");
    const ScratchFolder folder;
    // The name and the comment are in Shift_JIS, and their second bytes are `\` and `}`.
    const std::string game =
        "V2.2\r\nN+\x83\x5C,\x83\x7D\r\n$START_TIME:2020/01/01 10:00:00\r\nPI82HI\r\n-\r\n'rating:a\r\n"
        "-3334FU,T3,'** 120 +7776FU #55\r\n+7776FU\r\nT1\r\n'*\x83\x5C 5\r\n'** 130\r\n-2288UM\r\n'** "
        "-100000\r\n%TORYO\r\n";
    const std::vector<GameRecord> records = load(folder.file("a.csa", game + game + "/\r\n" + game));
    ASSERT_EQ(records.size(), 3U);
    EXPECT_THAT(records[1].scores, ElementsAre(-120, 130, slowest_mate.value));
    EXPECT_EQ(records[1].outcome, Outcome::second_wins);
}

TEST(Csa, EndingsOffTheBoardAndBadGamesAreCounted) {
    NEED_GAME("shogi");
    const auto with = [](const std::string& rest) {
        return counts_in("a.csa", "PI\n+\n+7776FU\n" + rest + "\n/\n+2726FU,%TORYO");
    };
    for (const char* ending :
         {"%TIME_UP", "%ILLEGAL_MOVE", "%-ILLEGAL_ACTION", "%KACHI", "%TORYO\n'summary:abnormal:a win:b lose",
          "%TORYO\n'summary:time_up:a win:b lose", "%TORYO\n'summary:uchifuzume:a win:b lose"})
        EXPECT_EQ(with(ending), "1 kept, 1 off_the_board") << ending;
    EXPECT_EQ(with("%TORYO\n'summary:toryo:a win:b lose"), "2 kept");
    EXPECT_EQ(with("%CHUDAN"), "1 kept, 1 no_result");
    EXPECT_EQ(with("-3335FU\n+2726FU\n%TORYO"), "1 kept, 1 illegal_move");
    EXPECT_EQ(with("what\n%TORYO"), "1 kept, 1 malformed");
    EXPECT_EQ(with("/\nP-51OU\nP+53FU59OU00KI\n+\n+0052KI\n%HIKIWAKE"),
              "1 kept, 1 contradicted_result, 1 no_result");
}

TEST(Skipping, OneBadRecordCostsThatRecordInEveryOtherFormat) {
    NEED_GAME("chess");
    NEED_GAME("shogi");
    const ScratchFolder folder;
    struct Damage {
        std::string game;
        std::string name;
        std::size_t offset;  ///< In the second record.
        std::string cause;
    };
    for (const Damage& damage : std::vector<Damage>{{"shogi", "a.psv", 40 + 38, "malformed"},
                                                    {"shogi", "a.psv", 40 + 35, "illegal_move"},
                                                    {"chess", "a.bullet", 32 + 26, "malformed"},
                                                    {"chess", "a.vf", 40 + 33, "illegal_move"},
                                                    {"chess", "a.txt", 75, "bad_position"}}) {
        const Path path =
            convert(save(folder / "a.games", damage.game, games(damage.game, 4, 1)), folder / damage.name);
        std::vector<std::string> expected = texts(load(path));
        expected.erase(expected.begin() + 1);
        Bytes bytes = read_file(path);
        bytes[damage.offset] = 0x7E;
        write_file(path, bytes);
        EXPECT_EQ(texts(load(path)), expected) << damage.name;
        EXPECT_EQ(counts(report_of(path)), "3 kept, 1 " + damage.cause) << damage.name;
        EXPECT_NE(load_error(path), "no error");

        std::filesystem::resize_file(path, bytes.size() - 2);
        expected.pop_back();
        EXPECT_EQ(texts(load(path)), expected) << damage.name;
    }
}

TEST(IdenticalFiles, AreToldByAllOfTheirBytes) {
    const ScratchFolder folder;
    const std::string text(300'000, 'x');
    const Path first = folder.file("a", text + "1");
    EXPECT_TRUE(identical_files(first, folder.file("b", text + "1")));
    EXPECT_FALSE(identical_files(first, folder.file("c", text + "2")));
    EXPECT_FALSE(identical_files(first, folder.file("d", text)));
}

TEST(GamesFile, KeepsItsSeed) {
    const ScratchFolder folder;
    const Rules& rules = *all_games().front();
    GamesWriter(folder / "a.games", rules, Origin::zero, ~std::uint64_t{4}).finish();
    EXPECT_EQ(open_games(folder / "a.games")->seed(), ~std::uint64_t{4});
    EXPECT_EQ(open_games(save(folder / "b.games", rules.info().name, {}))->seed(), std::nullopt);
}

}  // namespace
}  // namespace nihilo::samples
