// FENs, moves as text, packed positions and drawing. The expected texts are those of ffish.
#include <gmock/gmock.h>

#include "games/fairy/sections.h"

namespace nihilo::fairy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string rewritten(const std::string& game, std::string_view fen) {
    return SectionBoard(child_of(game), fen).fen();
}

std::string san_of(const std::string& game, std::string_view fen, std::string_view uci) {
    return SectionBoard(child_of(game), fen).translated(uci, Notation::plain);
}

std::string uci_of(const std::string& game, std::string_view fen, std::string_view san) {
    return SectionBoard(child_of(game), fen).translated(san, Notation::record);
}

TEST(FairyFen, HandsAreReadInEachDialect) {
    const std::string board = "4k3/8/8/8/8/8/8/Q~3K3";
    for (const char* hands : {"[pPNq]", "/NPqp"})
        EXPECT_EQ(rewritten("crazyhouse", board + hands + " b - - 3 9"), board + "[NPqp] b - - 3 9");
    for (const char* hands : {"", "[]", "[-]", "/"})
        EXPECT_EQ(rewritten("crazyhouse", board + hands + " w"), board + "[] w - - 0 1");
    EXPECT_EQ(rewritten("minishogi", "4k/+p4/5/1+B3/K4[PGBs] b 0 7"), "4k/+p4/5/1+B3/K4[GPBs] b - - 0 7");
}

TEST(FairyFen, ChecksAreReadAsNeededOrAsGiven) {
    const std::string board = "4k3/8/8/8/8/8/8/Q3K3 w - - ";
    EXPECT_EQ(rewritten("3check", board + "1+2 4 9"), board + "1+2 4 9");
    EXPECT_EQ(rewritten("3check", board + "4 9 +2+1"), board + "1+2 4 9");
    EXPECT_EQ(rewritten("3check", board + "4 9"), board + "3+3 4 9");
    EXPECT_EQ(SectionBoard("[x:chess]\ncheckCounting = true")->diagram().checks_to_win, (std::array{1, 1}));
}

TEST(FairyFen, RightsThatCannotBeUsedAreDroppedAndEpdOperationsSkipped) {
    const std::string board = "r3k3/8/8/8/8/8/8/R4K1R w ";
    EXPECT_EQ(rewritten("antichess", board + "KQkq - 0 1"), board + "- - 0 1");
    EXPECT_EQ(rewritten("chess", board + "Hq e6 bm Kg1; id \"x\";"), board + "Kq - 0 1");
    EXPECT_EQ(rewritten("fischerandom", board + "KQq -"), board + "HAa - 0 1");
}

TEST(FairyFen, FilesNameTheCastlersThatKAndQWouldNot) {
    for (const char* fen : {"4k3/8/8/8/8/8/8/4K1RR w G - 0 1", "4k3/8/8/8/8/8/8/1K1K3R w DK - 0 1"})
        EXPECT_EQ(rewritten("giveaway", fen), fen);
}

TEST(FairyFen, AFaultNamesItsField) {
    const std::string board = "4k3/8/8/8/8/8/8/Q3K3";
    const std::vector<std::array<std::string, 3>> cases{
        {"horde", "", "pieces: the FEN is empty"},
        {"horde", "4k3/8/8 w", "pieces: expected 8 ranks, and found 3"},
        {"horde", "4k3/9/8/8/8/8/8/Q7 w", "pieces: rank 7 does not have 8 squares"},
        {"horde", "4k3/8/8/8/8/8/8/X7 w", "pieces: 'X' is not a piece"},
        {"horde", "4k3/8/8/8/8/8/8/+Q7 w", "does not promote"},
        {"horde", "4k3/8/8/8/8/8/8/Q6* w", "walls"},
        {"kingofthehill", board + "[Q] w", "hands: this game has none"},
        {"crazyhouse", board + "[X] w", "hands: 'X'"},
        {"crazyhouse", board + "[Q w", "hands: the [ lacks"},
        {"crazyhouse", board + " white", "side to move: 'white'"},
        {"crazyhouse", board + " w Z -", "castling: 'Z'"},
        {"crazyhouse", board + " w - e9", "en passant: 'e9'"},
        {"crazyhouse", board + " w - - 3+3 0 1", "checks: this game does not"},
        {"3check", board + " w - - 12+3 0 1", "checks: '12+3'"},
        {"3check", board + " w - - 70000 1", "halfmove clock: '70000'"},
        {"3check", board + " w - - 0 1 moves e1e2", "unexpected 'moves'"},
    };
    for (const auto& [game, fen, cause] : cases) {
        EXPECT_THAT(SectionBoard(child_of(game))->rules().parse(fen, Notation::plain).error().message,
                    HasSubstr(cause));
    }
}

TEST(FairyMoveText, SanIsWrittenAsFairyStockfishWritesIt) {
    EXPECT_EQ(san_of("crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w", "P@d7"), "P@d7+");
    EXPECT_EQ(san_of("antichess", "8/P7/8/8/8/8/8/7k w", "a7a8k"), "a8=K");
    EXPECT_EQ(san_of("3check", "4k3/8/8/8/8/8/8/Q3K3 w - - 1+1 0 1", "a1a8"), "Qa8#");
    EXPECT_EQ(san_of("capablanca", "5k4/10/10/10/10/10/10/R4K3R w KQ -", "f1i1"), "O-O");
    EXPECT_EQ(san_of("minishogi", "4k/P4/5/5/K4 w", "a4a5+"), "Pa5=G");
    EXPECT_EQ(san_of("kyotoshogi", "4k/5/+L4/5/K4 w", "a3a4-"), "Ga4=L");
    EXPECT_EQ(san_of("grand", "R9/10/9k/10/10/10/10/10/9K/R9 w", "a10a5"), "R10a5");
    EXPECT_EQ(san_of("manchu", "", "c1e3"), "Ece3");
}

TEST(FairyMoveText, TwoDropsThatGiveTheSamePieceAreToldApart) {
    EXPECT_EQ(san_of("kyotoshogi", "4k/5/5/5/K4[L] w", "+L@c3"), "G@c3");
    EXPECT_EQ(san_of("kyotoshogi", "4k/5/5/5/K4[LN] w", "+L@c3"), "+L@c3");
    EXPECT_EQ(uci_of("kyotoshogi", "4k/5/5/5/K4[LN] w", "+N@c3"), "+N@c3");
    EXPECT_THAT(uci_of("kyotoshogi", "4k/5/5/5/K4[LN] w", "G@c3"), HasSubstr("ambiguous"));
}

TEST(FairyMoveText, OtherSpellingsAreRead) {
    const std::string fen = "1n2k3/P7/8/3pP3/8/5N2/8/RN2K2R[PB] w K d6 0 1";
    const std::vector<std::array<std::string, 2>> cases{
        {"@e4", "P@e4"},    {"b@c3!?", "B@c3"}, {"0-0", "e1g1"},   {"exd6 e.p.", "e5d6"}, {"axb8Q", "a7b8q"},
        {"a8=n#", "a7a8n"}, {"Nb1-d2", "b1d2"}, {"Nfxd2", "f3d2"}, {"h1h5", "h1h5"},      {"e6", "e5e6"},
    };
    for (const auto& [san, uci] : cases) EXPECT_EQ(uci_of("crazyhouse", fen, san), uci) << san;
    EXPECT_EQ(uci_of("crazyhouse", fen, "Nd2"), "'Nd2' is ambiguous: it may be Nbd2 or Nfd2");
    for (const char* san : {"", "a8", "d6", "O-O-O", "N@e4", "Xe4", "e44", "+", "7"})
        EXPECT_THAT(uci_of("crazyhouse", fen, san), HasSubstr("not a legal move")) << san;
    EXPECT_EQ(san_of("crazyhouse", fen, "e1h1"), "O-O");
    EXPECT_EQ(san_of("crazyhouse", fen, "p*E4"), "P@e4");
    EXPECT_EQ(SectionBoard("[x:chess]\npass = true").translated("pass", Notation::record), "e1e1");
}

TEST(FairyMoveText, CastlingNamesTheRookIfTheKingCouldAlsoStepThere) {
    EXPECT_EQ(uci_of("chess", "4k3/8/8/8/8/8/8/5K1R w K -", "O-O"), "f1h1");
    EXPECT_EQ(san_of("chess", "4k3/8/8/8/8/8/8/5K1R w K -", "f1g1"), "Kg1");
}

TEST(FairyPacking, TheLayoutNeverChanges) {
    // Worked out from the table in docs/formats.md. The kinds are b d g h k p r s.
    const PackedPosition packed = SectionBoard(child_of("minishogi"), "4k/5/5/5/K+P3[Gpp] b - - 3 2")->pack();
    EXPECT_THAT(
        std::vector<int>(packed.begin(), packed.end()),
        testing::ElementsAreArray({3, 0, 2, 0, 240, 255, 240, 255, 37, 176, 8, 0, 0, 0, 0, 0, 36, 36, 0, 6}));
}

TEST(FairyDrawing, PiecesAreNamedByWhatTheyAre) {
    const Diagram diagram = SectionBoard("[x:shogi]\ncustomPiece1 = n:N\nknight = q\nflagRegionBlack = a1",
                                         "k+p+rnq4/9/9/9/9/9/9/9/8K[GG] w")
                                ->diagram();
    std::array<std::string, 5> drawn;
    for (int cell = 0; cell < 5; ++cell)
        drawn[cell] = diagram.cells[cell].label + " " + diagram.cells[cell].piece;
    EXPECT_THAT(drawn, ElementsAre("k king", "+p promoted shogi pawn", "+r dragon", "n piece n", "q knight"));
    EXPECT_EQ(diagram.cells[0].name, "a9");
    EXPECT_FALSE(diagram.chequered);
    EXPECT_THAT(diagram.goals, ElementsAre(ElementsAre(), ElementsAre(72)));
    EXPECT_THAT(diagram.hands[0], ElementsAre(testing::FieldsAre("gold", "G", 2)));
    EXPECT_EQ(SectionBoard(child_of("gustav3"))->diagram().cells[10].name, "");
}

TEST(FairyDrawing, AShapeShowsAllThatAMoveDoes) {
    const SectionBoard atomic(child_of("atomic"), "rn2k3/p7/8/8/8/8/8/1R2K2R w K -");
    EXPECT_THAT(atomic.shape("b1b8").captures, ElementsAre(1, 0));
    EXPECT_THAT(atomic.shape("e1g1").castling, ElementsAre(62, 63, 61));
    const MoveShape drop = SectionBoard(child_of("kyotoshogi"), "4k/5/5/5/K4[L] w").shape("+L@c3");
    EXPECT_THAT(drop,
                testing::FieldsAre(ElementsAre(12), ElementsAre(), "promoted lance", "lance", ElementsAre()));
}

}  // namespace
}  // namespace nihilo::fairy
