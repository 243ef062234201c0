#include "games/fairy/keys.h"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "games/fairy/betza.h"
#include "games/fairy/sections.h"
#include "support/table.h"

namespace nihilo::fairy {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

bool play_alike(const std::string& one, const std::string& other) {
    return same_definition(SectionBoard(one)->rules().info().definition,
                           SectionBoard(other)->rules().info().definition);
}

TEST(FairyKeys, BuiltInParentsGiveThePerftCountsOfFfish) {
    const std::vector<TableRow> rows = read_table("sections_perft.tsv");
    ASSERT_FALSE(rows.empty());
    for (const TableRow& row : rows) {
        const SectionBoard board(child_of(row.at("section")), row.at("fen"));
        EXPECT_EQ(board.fen(), row.at("fen"));
        EXPECT_EQ(board->perft(std::stoi(row.at("depth"))), std::stoull(row.at("nodes")))
            << row.at("section");
    }
}

TEST(FairyKeys, EveryBuiltInSectionIsReadOrLacksOnlyARule) {
    Rulebook book;
    ASSERT_FALSE(book.read(built_in_sections(), "built-in"));
    for (const std::string& name : book.names()) {
        const Result<Spec> spec = read_spec(*book.definition(name));
        if (spec) continue;
        EXPECT_THAT(spec.error().message,
                    testing::AnyOf(HasSubstr("not supported"), HasSubstr("at most 10 files")));
    }
}

TEST(FairyKeys, AFaultIsRefusedByFileLineAndKey) {
    const std::vector<std::array<std::string, 2>> cases{
        {"captureToHand = true", "did you mean capturesToHand?"},
        {"MustCapture = true", "did you mean mustCapture?"},
        {"promotionRegion = *6", "write promotionRegionWhite and promotionRegionBlack"},
        {"gravity = true", "unknown key for"},
        {"mustCapture = yes", "'yes' is not true or false"},
        {"stalemateValue = none", "'none' is not loss, draw or win"},
        {"nMoveRule = -1", "not a number"},
        {"maxRank = 11", "not a rank"},
        {"maxFile = k", "at most 10 files"},
        {"flagRegion = d4,e4", "'d4,e4' is not a square"},
        {"flagRegion = **", "'**' is not a square"},
        {"flagPiece = kq", "one piece"},
        {"promotionPieceTypes = nbx", "'x' is not the letter"},
        {"promotionPieceTypes =", "no value"},
        {"nMoveRuleTypes = *", "'*' is not supported"},
        {"promotedPieceType = p", "a colon"},
        {"promotionLimit = q:x", "not a number"},
        {"castlingWins = X", "KQkq"},
        {"knight = 7", "not a letter"},
        {"knight = n:NN", "only the king and"},
        {"customPiece1 = c", "needs Betza"},
        {"customPiece26 = c:W", "unknown key"},
        {"customPiece1 = c:WjD", "'j' is not a Betza letter"},
        {"startFen = 8/8 w", "expected 8 ranks, and found 2"},
        {"king = k:gQ", "it could check the other king"},
        {"customPiece1 = n:nAmF", "can step back along that line"},
        {"gating = true", "not supported"},
        {"wallingRule = duck", "not supported"},
        {"materialCounting = janggi", "not supported"},
        {"enclosingDrop = anyside", "not supported"},
    };
    for (const auto& [line, cause] : cases) {
        EXPECT_THAT(
            section_refusal("[mine:chess]\n\n" + line),
            AllOf(StartsWith("test.ini:3: " + line.substr(0, line.find(' ')) + ": "), HasSubstr(cause)));
    }
    EXPECT_THAT(section_refusal("[mine:crazyhouse]\npromotionPawnTypes = -"),
                HasSubstr("must name the pawn"));
    EXPECT_THAT(section_refusal("[mine:knightmate]\nnMoveRuleTypes = k"), HasSubstr("moves of its own"));
    EXPECT_THAT(section_refusal("[mine:berolina]\nblastOnCapture = true\ncapturesToHand = true"),
                HasSubstr("needs dropLoop"));
    EXPECT_THAT(section_refusal("[mine:antichess]\nflipEnclosedPieces = ataxx"), HasSubstr("en passant"));
    EXPECT_THAT(section_refusal("[mine:berolina]\nenPassantRegion = *3 *6"), HasSubstr("not straight ahead"));
    EXPECT_THAT(section_refusal("[mine:chess]\npass = true\ncastlingKingsideFile = e"),
                HasSubstr("written like castling"));
    EXPECT_THAT(section_refusal("[mine]"), HasSubstr("no pieces"));
    EXPECT_THAT(section_refusal("[mine:minishogi]\ngold = -"),
                HasSubstr("promotes to gold, which has been removed"));
    EXPECT_THAT(section_refusal("[mine:extinction]\nqueen = -"), HasSubstr("queen has been removed"));
}

TEST(FairyKeys, AChildMayTurnOffWhatItsParentCannotPlay) {
    EXPECT_THAT(section_refusal("[mine:makruk]"),
                AllOf(StartsWith("test.ini:1: [mine]: countingRule, inherited from [makruk]"),
                      HasSubstr("none turns it off")));
    EXPECT_EQ(section_refusal("[mine:makruk]\ncountingRule = none"), "accepted");
    EXPECT_EQ(section_refusal("[a:chess]\nmaxFile = 12\ncustomPiece1 = c:DD\n[b:a]\nmaxFile = 8\ncannon = c"),
              "accepted");
}

TEST(FairyKeys, ALetterThatIsTakenRemovesItsPieceFromThePromotions) {
    const std::string fen = "8/P6k/8/8/8/8/8/K7 w";
    EXPECT_FALSE(SectionBoard("[x:chess]\namazon = q", fen).allows("a7a8q"));
    EXPECT_FALSE(SectionBoard("[x:chess]\nqueen = q", fen).allows("a7a8q"));
    EXPECT_TRUE(SectionBoard("[x:chess]\npromotionPieceTypes = q\namazon = q", fen).allows("a7a8q"));
    EXPECT_TRUE(SectionBoard("[x:chess]\nqueen = d\nstartFen = " + fen).allows("a7a8d"));
}

TEST(FairyKeys, TheKeyForOneSideOverridesThatForBothInAnyOrder) {
    const std::string text = "[x:chess]\npromotionPieceTypesBlack = n\npromotionPieceTypes = q";
    EXPECT_TRUE(SectionBoard(text, "8/P6k/8/8/8/8/7p/K7 w").allows("a7a8q"));
    EXPECT_FALSE(SectionBoard(text, "8/P6k/8/8/8/8/7p/K7 b").allows("h2h1q"));
    EXPECT_TRUE(SectionBoard(text, "8/P6k/8/8/8/8/7p/K7 b").allows("h2h1n"));
}

TEST(FairyKeys, DoubleStepsComeBackOnlyWithTheirRegion) {
    EXPECT_FALSE(SectionBoard("[x:losalamos]\ndoubleStep = true").allows("a2a4"));
    EXPECT_FALSE(SectionBoard("[x:losalamos]\ndoubleStepRegionWhite = *2").allows("a2a4"));
    EXPECT_TRUE(SectionBoard("[x:losalamos]\ndoubleStepRegionWhite = *2\ndoubleStep = true").allows("a2a4"));
}

TEST(FairyKeys, RulesAreTheSameHoweverTheyAreWritten) {
    EXPECT_TRUE(play_alike("[a:crazyhouse]\npieceValueMg = p:1",
                           "[b:chess]\ntitle = B\npieceDrops = true\ncapturesToHand = true"));
    EXPECT_TRUE(play_alike("[a:chess]\ncustomPiece1 = n:NK", "[a:chess]\ncustomPiece7 = n:FNW"));
    EXPECT_TRUE(play_alike(
        "[a:chess]\npromotionRank = 7\ndoubleStepRank = 3\nwhiteFlag = *5",
        "[a:chess]\npromotionRegionWhite = *7 *8\npromotionRegionBlack = *2 *1\nflagRegionWhite = *5\n"
        "doubleStepRegionWhite = *2 *3\ndoubleStepRegionBlack = *6 *7"));
    for (const char* change : {"nMoveRule = 49", "dropLoop = true", "dropRegionBlack = *8", "king = k:W"})
        EXPECT_FALSE(play_alike("[a:crazyhouse]", "[a:crazyhouse]\n" + std::string(change))) << change;
}

/// The leaps or first steps of a piece's moves, as files and ranks.
std::set<std::pair<int, int>> directions_of(std::string_view betza) {
    PieceSpec piece;
    EXPECT_FALSE(read_betza(betza, piece)) << betza;
    std::set<std::pair<int, int>> found;
    for (const Step& step : piece.moves) found.emplace(step.files, step.ranks);
    return found;
}

TEST(Betza, SmallLettersChooseDirections) {
    using Directions = std::set<std::pair<int, int>>;
    EXPECT_EQ(directions_of("fN"), (Directions{{-1, 2}, {1, 2}}));
    EXPECT_EQ(directions_of("fsN"), (Directions{{-2, 1}, {2, 1}}));
    EXPECT_EQ(directions_of("lvN"), (Directions{{-1, 2}, {-1, -2}}));
    EXPECT_EQ(directions_of("bhC"), (Directions{{-3, -1}, {-1, -3}, {1, -3}, {3, -1}}));
    EXPECT_EQ(directions_of("hrN"), (Directions{{1, 2}, {2, -1}, {-1, -2}, {-2, 1}}));
    EXPECT_EQ(directions_of("fsW"), (Directions{{0, 1}, {-1, 0}, {1, 0}}));
    EXPECT_EQ(directions_of("flFbR"), (Directions{{-1, 1}, {0, -1}}));
    EXPECT_EQ(directions_of("fKcN"), (Directions{{-1, 1}, {0, 1}, {1, 1}}));
}

TEST(Betza, GaitsAndRangesGoToTheirLists) {
    PieceSpec piece;
    ASSERT_FALSE(read_betza("fmR3fcpRifnDmrgR", piece));
    const Step grasshop{1, 0, Step::Gait::grasshop, Step::unlimited};
    EXPECT_EQ(piece.captures, (std::vector<Step>{{0, 1, Step::Gait::hop, Step::unlimited}}));
    EXPECT_EQ(piece.initial_moves, (std::vector<Step>{{0, 2, Step::Gait::lame, 1}}));
    EXPECT_THAT(piece.moves, testing::UnorderedElementsAre(Step{0, 1, Step::Gait::ride, 3}, grasshop));
}

TEST(Betza, WhatFairyStockfishPlaysOtherwiseIsRefused) {
    PieceSpec piece;
    for (const char* betza : {"DD", "A2", "nC", "nW", "nNN", "pN", "pW", "pR1", "gR2", "icW", "sfN", "Wf",
                              "R10", "O2", "R2pR", "fRbpR", "fNNbnN", "fnDspR", "fpRbgR"})
        EXPECT_TRUE(read_betza(betza, piece)) << betza;
    for (const char* betza :
         {"", "RcpRnN", "mRpRmFpB2", "QgQ", "vRspR", "NNnN", "nDR1", "R2D", "BnAnZ", "WW", "K2"})
        EXPECT_FALSE(read_betza(betza, piece)) << betza;
}

std::string rules_manual() {
    std::ostringstream text;
    text << std::ifstream(NIHILO_TEST_FILES "/../../docs/rules-files.md", std::ios::binary).rdbuf();
    return text.str();
}

/// The words in backquotes that stand in a column headed "Key".
std::vector<std::string> keys_in_tables(std::string_view page) {
    std::vector<std::string> found;
    std::vector<std::string_view> headings;
    for (const std::string_view line : split(page, '\n')) {
        const std::vector<std::string_view> cells = split(line, '|');
        if (!line.starts_with('|')) headings.clear();
        if (line.starts_with("| Key |")) headings = cells;
        for (std::size_t column = 0; column < headings.size(); ++column) {
            const std::vector<std::string_view> parts = split(cells.at(column), '`');
            for (std::size_t i = 1; i < parts.size() && headings[column] == " Key "; i += 2)
                found.emplace_back(parts[i]);
        }
    }
    return found;
}

/// Adds every key that the manual means by a pattern such as `flagRegion[Side]`.
void add_meanings(const std::string& pattern, std::set<std::string>& keys) {
    const std::size_t open = pattern.find_first_of("<[");
    if (open == std::string::npos) return static_cast<void>(keys.insert(pattern));
    const std::string blank = pattern.substr(open, pattern.find_first_of(">]") - open + 1);
    std::vector<std::string> fillings;
    if (blank == "[Side]") fillings = {"", "White", "Black"};
    if (blank == "<Side>") fillings = {"White", "Black"};
    for (int number = 1; blank == "<N>" && number <= custom_role_count; ++number)
        fillings.push_back(std::to_string(number));
    for (Role role = 0; blank == "<Piece>" && role < role_count; ++role)
        fillings.push_back(static_cast<char>(role_key(role)[0] - 'a' + 'A') + role_key(role).substr(1));
    for (const std::string& filling : fillings)
        add_meanings(std::string(pattern).replace(open, blank.size(), filling), keys);
}

TEST(FairyKeys, TheManualListsEveryKeyAndNoOther) {
    std::set<std::string> documented;
    for (const std::string& pattern : keys_in_tables(rules_manual())) add_meanings(pattern, documented);
    for (const std::string& key : key_names())
        EXPECT_EQ(documented.erase(key), 1U) << key << " is not in the manual";
    EXPECT_THAT(documented, testing::IsEmpty());
}

TEST(FairyKeys, TheManualsExampleWorks) {
    const std::string page = rules_manual();
    const std::size_t start = page.find("[mygame:");
    std::string example = page.substr(start, page.find("```", start) - start);
    EXPECT_TRUE(SectionBoard(example, "", "b1c3 a5a4 c3a4 b5a4").allows("P@c3"));
    EXPECT_TRUE(SectionBoard(example, "", "b1c3 a5a4").allows("c3c4"));
    example.replace(example.find("captures"), 8, "capture");
    EXPECT_THAT(page, HasSubstr("mygame" + section_refusal(example).substr(4)));
}

}  // namespace
}  // namespace nihilo::fairy
