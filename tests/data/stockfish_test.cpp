// Stockfish's binpack and its plain text form.
#include "data/samples.h"
#include "system/text_file.h"

namespace nihilo::samples {
namespace {

using testing::HasSubstr;

/// A game with en passant, both castlings, an underpromotion, a missing score and a mate score. Then three
/// positions whose own moves are of the special kinds.
constexpr std::string_view special_plain = R"(fen r3k2r/1P6/8/8/4p3/8/3P4/R3K2R w KQkq - 3 20
move d2d4
score 310
ply 38
result 1
e
fen r3k2r/1P6/8/8/3Pp3/8/8/R3K2R b KQkq d3 0 20
move e4d3
score -305
ply 39
result -1
e
fen r3k2r/1P6/8/8/8/3p4/8/R3K2R w KQkq - 0 21
move e1c1
score 32002
ply 40
result 1
e
fen r3k2r/1P6/8/8/8/3p4/8/2KR3R b kq - 1 21
move e8g8
score -900
ply 41
result -1
e
fen r4rk1/1P6/8/8/8/3p4/8/2KR3R w - - 2 22
move b7a8r
score 31991
ply 42
result 1
e
fen R4rk1/8/8/8/8/3p4/8/2KR3R b - - 0 22
move f8a8
score 0
ply 43
result -1
e
fen 4k3/8/8/8/3Pp3/8/8/4K3 b - d3 0 9
move e4d3
score -1
ply 17
result 0
e
fen r3k3/8/8/8/8/8/8/4K3 b q - 70 90
move e8c8
score 1200
ply 179
result 1
e
fen 4k3/8/8/8/8/8/p7/4K3 b - - 0 1
move a2a1b
score -20
ply 1
result -1
e
)";

/// What nnue-pytorch's writer makes of that text: the chunk's header, and a line for each stem or list of
/// moves.
constexpr std::string_view special_binpack_hex =
    "42494e5096000000"
    "9102000010000891ad0d01be0e00000000000000000000000b6c026c802600030005"
    "0a6cb577db9f93f56f49ebfbd978"
    "1000000018000010caf10000000000000000000000000000dc4c0001001100000000"
    "1100000000000010ea0f0000000000000000000000000000bce0096080b300460000"
    "10000000000001101a0f000000000000000000000000000048010027400100000000";

class StockfishData : public testing::Test {
protected:
    void SetUp() override { NEED_GAME("chess"); }

    static std::string special_binpack() {
        std::string bytes;
        for (std::size_t at = 0; at < special_binpack_hex.size(); at += 2)
            bytes +=
                static_cast<char>(std::stoi(std::string(special_binpack_hex.substr(at, 2)), nullptr, 16));
        return bytes;
    }
    static std::string plain_with(const std::string& old, const std::string& replacement) {
        std::string text(special_plain);
        return text.replace(text.find(old), old.size(), replacement);
    }
    std::string counts_of(const std::string& name, const std::string& content) const {
        const Path path = folder_.file(name, content);
        load(path);
        return counts(report_of(path));
    }

    ScratchFolder folder_;
};

TEST_F(StockfishData, ABinpackAndItsTextTurnIntoEachOther) {
    const Path binpack = folder_.file("a.binpack", special_binpack());
    const Path plain = folder_.file("a.plain", std::string(special_plain));
    EXPECT_EQ(read_text(convert(binpack, folder_ / "b.plain")), special_plain);
    EXPECT_EQ(hex(read_file(convert(plain, folder_ / "b.binpack"))), special_binpack_hex);
    EXPECT_EQ(texts(load(plain)), texts(load(binpack)));
}

TEST_F(StockfishData, ScoresAndResultsAreTheMovers) {
    const std::vector<GameRecord> records = load(folder_.file("a.binpack", special_binpack()));
    ASSERT_EQ(records.size(), 4);
    EXPECT_THAT(records[0].scores,
                testing::ElementsAre(310, -305, no_score.value, -900, win_in(Ply(9)).value, 0));
    EXPECT_EQ(records[0].outcome, Outcome::first_wins);
    EXPECT_EQ(records[1].outcome, Outcome::draw);
    EXPECT_EQ(records[2].outcome, Outcome::second_wins);
    EXPECT_EQ(records[3].outcome, Outcome::first_wins);
}

TEST_F(StockfishData, RandomGamesSurviveBothFormats) {
    const std::vector<GameRecord> records = games("chess", 40, 200);
    const Path own = save(folder_ / "a.games", "chess", records);
    for (const char* name : {"a.binpack", "a.plain"}) {
        EXPECT_EQ(texts(load(convert(own, folder_ / name))), texts(records)) << name;
        EXPECT_GT(open_data(folder_ / name, "", nullptr)->blocks().size(), 1);
    }
}

TEST_F(StockfishData, AFileOfSinglePositionsIsLoneAndMayLackMoves) {
    const auto board = board_at("chess", "", "e2e4");
    const std::vector<GameRecord> records{position(*board, 7, Outcome::draw, board->legal_moves()[0]),
                                          position(*board, -7, Outcome::second_wins)};
    const Path own = save(folder_ / "a.games", "chess", records);
    for (const char* name : {"a.binpack", "a.plain"})
        EXPECT_EQ(texts(load(convert(own, folder_ / name))), texts(records)) << name;
}

TEST_F(StockfishData, AGameThatEndsWithoutAMoveKeepsItsLastPosition) {
    GameRecord record = games("chess", 1, 5)[0];
    record.moves.back() = MoveCode::none;
    const Path own = save(folder_ / "a.games", "chess", {record});
    EXPECT_EQ(read_text(convert(convert(own, folder_ / "a.binpack"), folder_ / "a.txt")),
              read_text(convert(own, folder_ / "b.txt")));
}

TEST_F(StockfishData, FormatsAreToldByTheirContent) {
    const std::vector<GameRecord> records = games("chess", 3);
    const Path viriformat = convert(save(folder_ / "a.games", "chess", records), folder_ / "a.vf");
    std::filesystem::copy(viriformat, folder_ / "a.binpack");
    EXPECT_EQ(texts(load(folder_ / "a.binpack")), texts(records));
    EXPECT_EQ(open_input(viriformat, "binpack", nullptr).format, "viriformat");
    EXPECT_EQ(open_input(folder_.file("a.bin", special_binpack()), "", nullptr).format, "binpack");
    EXPECT_EQ(open_input(folder_.file("a.txt", std::string(special_plain)), "", nullptr).format, "plain");
    EXPECT_THAT(load_error(folder_.file("b.binpack", std::string(100, 'x'))),
                HasSubstr("no viriformat either"));
}

TEST_F(StockfishData, ABinpackThatIsCutAnywhereSaysSo) {
    const std::string chunk = special_binpack();
    for (std::size_t size = 1; size < chunk.size(); ++size) {
        const Path path = folder_.file("a.binpack", chunk + chunk.substr(0, size));
        const std::size_t whole = 4 + (size >= 56 ? 1 + (size - 56) / 34 : 0);
        EXPECT_EQ(counts(report_of(path)), fmt::format("{} kept, 1 cut_short", whole)) << size;
        EXPECT_THAT(load_error(path), HasSubstr("cut short"));
    }
}

TEST_F(StockfishData, DamageCostsAPositionOrTheRestOfAChunk) {
    const std::string chunk = special_binpack();
    const auto with = [&](std::size_t offset, char byte) {
        return std::string(chunk).replace(offset, 1, 1, byte);
    };
    EXPECT_EQ(counts_of("a.binpack", with(56 + 24, '\x1C')),
              "3 kept, 1 illegal_move");  // A pawn's plain move.
    EXPECT_EQ(counts_of("a.binpack", with(56 + 8, '\xC8')),
              "3 kept, 1 bad_position");                                              // A queen for the king.
    EXPECT_EQ(counts_of("a.binpack", with(56 + 28, '\xC0')), "3 kept, 1 malformed");  // A fourth result.
    EXPECT_EQ(counts_of("a.binpack", with(42, '\xFF') + chunk), "4 kept, 1 illegal_move");
    EXPECT_THAT(load_error(folder_ / "a.binpack"), HasSubstr("costs the last 150 bytes of its chunk"));
    EXPECT_THAT(load_error(folder_.file("a.binpack", chunk + "junk" + chunk)),
                HasSubstr("offset 158: the file is damaged"));
    EXPECT_THAT(load_error(folder_.file("a.binpack", with(7, '\x7F'))), HasSubstr("at most 100 MB"));
}

TEST_F(StockfishData, ABadEntryOfTextCostsOnlyItself) {
    EXPECT_EQ(counts_of("a.plain", plain_with("e1c1", "e1e3")), "8 kept, 1 illegal_move");
    EXPECT_THAT(load_error(folder_ / "a.plain"), HasSubstr("line 14: 'e1e3'"));
    EXPECT_EQ(load(folder_ / "a.plain").size(), 5);
    EXPECT_EQ(counts_of("a.plain", plain_with("score -900", "score 40000")), "8 kept, 1 malformed");
    EXPECT_EQ(counts_of("a.plain", plain_with("result 0\n", "")), "8 kept, 1 malformed");
    EXPECT_EQ(counts_of("a.plain", plain_with("result 0\ne\n", "result 0\n")), "8 kept, 1 malformed");
    EXPECT_EQ(counts_of("a.plain", plain_with("fen 4k3", "fen 8")), "8 kept, 1 bad_position");
    EXPECT_EQ(counts_of("a.plain", std::string(special_plain) + "fen 4k"), "9 kept, 1 cut_short");
}

TEST_F(StockfishData, EntriesAreJoinedOnlyIfPositionPlyAndResultAllFollow) {
    const auto records = [&](const std::string& text) { return load(folder_.file("a.plain", text)).size(); };
    EXPECT_EQ(records(std::string(special_plain)), 4);
    EXPECT_EQ(records(plain_with("d2d4", "d2d3")), 5);
    EXPECT_EQ(records(plain_with("ply 38", "ply 36")), 5);
    EXPECT_EQ(records(plain_with("result 1", "result 0")), 5);
}

TEST_F(StockfishData, ABinpackCannotHoldChess960sCastling) {
    NEED_GAME("chess960");
    const Path own = save(folder_ / "a.games", "chess960", games("chess960", 5, 10));
    EXPECT_THAT(input_error([&] { convert(own, folder_ / "a.binpack"); }),
                HasSubstr("standard chess's castling"));
    EXPECT_EQ(texts(load(convert(own, folder_ / "a.plain"), &game_named("chess960"))), texts(load(own)));
}

}  // namespace
}  // namespace nihilo::samples
