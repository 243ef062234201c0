#include "data/samples.h"
#include "system/text_file.h"

namespace nihilo::samples {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* reference_line = "4k3/8/8/8/8/8/4P3/1K6 b - - 0 1 | 150 | 1.0\n";

std::string error_with_byte(const Path& path, std::size_t at, std::uint8_t value) {
    Bytes bytes = read_file(path);
    bytes[at] = value;
    const Path damaged = path.parent_path() / ("damaged" + path.extension().string());
    write_file(damaged, bytes);
    return load_error(damaged);
}

TEST(Bulletformat, MatchesTheReferenceBytes) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const Path path = convert(folder.file("a.txt", reference_line), folder / "a.bullet");
    EXPECT_EQ(hex(read_file(path)), "1000000000001002850d00000000000000000000000000006aff000401000000");
    EXPECT_EQ(read_text(convert(path, folder / "b.txt")), "1k6/4p3/8/8/8/8/8/4K3 w - - 0 1 | -150 | 0.0\n");
    EXPECT_EQ(open_data(path, "", nullptr)->origin(), Origin::imported);
}

TEST(Bulletformat, KeepsWhatTheMoverSeesAndSurvivesARoundTrip) {
    NEED_GAME("chess960");
    const ScratchFolder folder;
    const Rules& rules = game_named("chess960");
    const FeatureMap map = require(rules.feature_map({}));
    const auto views = [&](const Path& path) {
        std::vector<std::vector<int>> rows;
        replay_records(*open_data(path, "", &rules), "", [&](const GameRecord& record, auto plies) {
            for (std::size_t ply = 0; ply < plies.size(); ++ply) {
                const Snapshot& snapshot = plies[ply].snapshot;
                std::vector<int>& row = rows.emplace_back();
                for (const PieceSquare piece : snapshot.piece_squares)
                    row.push_back(map.input(map.perspective(snapshot.mover, 0), piece));
                std::ranges::sort(row);
                row.insert(row.end(), {record.scores[ply], half_points(record.outcome, snapshot.mover)});
            }
            return Problem();
        });
        return rows;
    };
    const Path own = save(folder / "a.games", "chess960", games("chess960", 40));
    const Path first = convert(own, folder / "a.bullet");
    EXPECT_EQ(views(first), views(own));
    EXPECT_EQ(read_file(convert(convert(first, folder / "b.games", &rules), folder / "b.bullet")),
              read_file(first));
}

TEST(Bulletformat, NamesTheOffsetAndFieldOfAFault) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const Path path = convert(save(folder / "a.games", "chess", games("chess", 1, 3)), folder / "a.bullet");
    EXPECT_THAT(error_with_byte(path, 32 + 26, 3), HasSubstr("damaged.bullet: offset 32: result: 3"));
    EXPECT_THAT(error_with_byte(path, 32 + 27, 200), HasSubstr("offset 32: king squares"));
    EXPECT_THAT(error_with_byte(path, 64 + 8, 0x16), HasSubstr("offset 64: pieces: a code"));
    EXPECT_THAT(error_with_byte(path, 3, 0xFF), HasSubstr("offset 0: pieces: there are more than 32"));
    std::filesystem::resize_file(path, 93);
    EXPECT_THAT(load_error(path), HasSubstr("offset 64: the file is cut short"));
}

TEST(Viriformat, MatchesTheReferenceMovesAndScoresForWhite) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const auto board = board_at("chess", "4k3/8/8/8/8/8/4P3/4K2R w K - 3 9", "e2e4 e8d8 e1g1");
    const GameRecord game{board->rewound()->pack(),
                          {board->moves().begin(), board->moves().end()},
                          {1, -2, 3},
                          Outcome::first_wins};
    EXPECT_EQ(hex(read_file(convert(save(folder / "a.games", "chess", {game}), folder / "a.vf"))),
              "9010000000000010"
              "65d00000000000000000000000000000"
              "4003090000000200"
              "0c070100fc0e0200c4810300"
              "00000000");
}

TEST(Viriformat, KeepsWholeGames) {
    for (const std::string_view game : {"chess", "chess960"}) {
        NEED_GAME(game);
        const ScratchFolder folder;
        const std::vector<GameRecord> records = games(game, 100);
        const Path path = convert(save(folder / "a.games", game, records), folder / "a.vf");
        EXPECT_EQ(texts(load(path, &game_named(game))), texts(records));
    }
}

TEST(Viriformat, NamesTheGameThatIsDamaged) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const Path path = convert(save(folder / "a.games", "chess", games("chess", 2, 4)), folder / "a.vf");
    EXPECT_THAT(error_with_byte(path, 52 + 30, 9), HasSubstr("offset 52: result: 9"));
    EXPECT_THAT(error_with_byte(path, 52 + 33, 0xFF),
                AllOf(HasSubstr("offset 52"), HasSubstr("ply 1 is not legal")));
    std::filesystem::resize_file(path, 101);
    EXPECT_THAT(load_error(path), HasSubstr("offset 52: the file is cut short"));
}

TEST(PackedSfen, MatchesTheReferenceBytes) {
    NEED_GAME("shogi");
    const ScratchFolder folder;
    const auto start = board_at("shogi", "");
    const auto late =
        board_at("shogi", "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 80");
    const std::vector records{
        position(*start, 90, Outcome::first_wins, *start->parse_move("7g7f", Notation::plain)),
        position(*late, -2, Outcome::first_wins, *late->parse_move("G*5b", Notation::plain))};
    const Path path = convert(save(folder / "a.games", "shogi", records), folder / "a.psv");
    EXPECT_EQ(hex(read_file(path)),
              "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c5a003b1e01000100"
              "2381510a86f515e900473c3ed5010020c52758530004cb48123fc3f99024ebbcfeffa5435000ff00");
    EXPECT_EQ(texts(load(path)), texts(records));
    EXPECT_THAT(error_with_byte(path, 78, 2), HasSubstr("offset 40: result: 2"));
}

TEST(PackedSfen, KeepsEveryPositionWithItsMove) {
    NEED_GAME("shogi");
    const ScratchFolder folder;
    const Path own = save(folder / "a.games", "shogi", games("shogi", 40));
    const Path packed = convert(own, folder / "a.bin");
    const Rules* shogi = &game_named("shogi");
    EXPECT_EQ(read_text(convert(packed, folder / "b.txt", shogi)), read_text(convert(own, folder / "a.txt")));
    EXPECT_EQ(load(packed, shogi)[3].moves[0], load(own)[0].moves[3]);
}

TEST(PackedSfen, ReadsADeclarationAsNoMoveAndRefusesAMissingKing) {
    NEED_GAME("shogi");
    const ScratchFolder folder;
    const Path own = save(folder / "a.games", "shogi", {position(*board_at("shogi", ""), 0, Outcome::draw)});
    Bytes bytes = read_file(convert(own, folder / "a.psv"));
    bytes[34] = 387 % 256;
    bytes[35] = 387 / 256;
    write_file(folder / "a.psv", bytes);
    EXPECT_EQ(texts(load(folder / "a.psv")), texts(load(own)));

    save(own, "shogi", {position(*board_at("shogi", "4k4/9/4P4/9/9/9/9/9/9 b G 1"), 0, Outcome::draw)});
    EXPECT_THAT(input_error([&] { convert(own, folder / "b.psv"); }), HasSubstr("needs both"));
}

TEST(BulletText, SurvivesARoundTripInEveryGame) {
    const ScratchFolder folder;
    for (const Rules* rules : all_games()) {
        const std::string_view game = rules->info().name;
        const Path text = convert(save(folder / "a.games", game, games(game, 10)), folder / "a.txt");
        EXPECT_EQ(read_text(convert(convert(text, folder / "b.games", rules), folder / "b.txt")),
                  read_text(text));
    }
}

TEST(BulletText, ReadsLinesAsPeopleSaveThem) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const auto expected = texts(load(folder.file("a.txt", reference_line)));
    for (const char* text :
         {"\xEF\xBB\xBF# r\xE9sum\xE9\r\n\r\n 4k3/8/8/8/8/8/4P3/1K6  b - - 0 1\t|+150|[1.0] \r\n",
          "4k3/8/8/8/8/8/4P3/1K6 b | 150 | 1 |", "4k3/8/8/8/8/8/4P3/1K6 b - - | 150 | 1-0;\r"}) {
        EXPECT_EQ(texts(load(folder.file("b.txt", text))), expected) << text;
    }
}

TEST(BulletText, CountsLinesAcrossBlocksInAnyEncoding) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    std::string crlf;
    for (int line = 0; line < 7000; ++line) crlf += "4k3/8/8/8/8/8/4P3/1K6 b - - 0 1 | 150 | 1.0\r\n";
    crlf += "4k3/8/8/8/8/8/4P3/1K6 b - - 0 1 | 1.5 | 1.0";
    std::string little_endian = "\xFF\xFE";
    std::string big_endian = "\xFE\xFF";
    for (const char letter : crlf) {
        little_endian += {letter, '\0'};
        big_endian += {'\0', letter};
    }
    for (const std::string& text : {crlf, little_endian, big_endian}) {
        const Path path = folder.file("a.txt", text);
        EXPECT_GT(open_data(path, "", nullptr)->blocks().size(), 1U);
        EXPECT_THAT(load_error(path), HasSubstr("a.txt: line 7001: score: '1.5'"));
    }
}

TEST(Conversion, KeepsOnlyQuietEvaluatedPositionsWhenAsked) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const auto board = board_at("chess", "", "e2e4 d7d5 e4d5 g8f6 f1b5 c7c6 b5a4");
    const GameRecord game{board->rewound()->pack(),
                          {board->moves().begin(), board->moves().end()},
                          {1, 31990, 3, 4, -32768, 6, 7}};
    std::vector<int> kept;
    const Path all = save(folder / "a.games", "chess", {game});
    for (const GameRecord& record : load(convert(all, folder / "b.games", nullptr, Keep::quiet))) {
        kept.push_back(record.scores[0]);
    }
    EXPECT_THAT(kept, testing::ElementsAre(1, 4, 7));
    const Format& text = output_format("a.txt", "", board->rules(), false);
    EXPECT_EQ(convert_data(*open_games(all), folder / "a.txt", text).unscored, 1U);
}

TEST(Conversion, RefusesWhatAFormatCannotHoldAndKeepsTheOlderFile) {
    NEED_GAME("chess");
    NEED_GAME("shogi");
    const ScratchFolder folder;
    const Path lone = folder.file("a.txt", reference_line);
    const Path older = folder.file("a.vf", "older");
    EXPECT_THAT(input_error([&] { convert(lone, older); }), HasSubstr("without its move"));
    EXPECT_EQ(read_text(older), "older");
    EXPECT_THAT(input_error([&] { convert(lone, folder / "a.psv"); }),
                HasSubstr("packed-sfen cannot hold chess"));
    EXPECT_THAT(input_error([&] { convert(lone, folder / "a.nnue"); }), HasSubstr("cannot hold games"));
    EXPECT_THAT(load_error(convert(lone, folder / "a.games"), &game_named("shogi")),
                HasSubstr("of chess, not shogi"));
}

TEST(Formats, AreToldByMagicBeforeExtensionAndNeverGuessed) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    EXPECT_EQ(input_format(save(folder / "a.txt", "chess", games("chess", 1)), "", nullptr).name, "games");
    EXPECT_EQ(input_format(folder.file("A.TXT", "x"), "", nullptr).name, "bullet-text");
    EXPECT_THAT(load_error(folder.file("a.bin", "x")), HasSubstr("cannot tell the file's format"));
    EXPECT_THAT(load_error(folder.file("a.bullet", "")), HasSubstr("the file is empty"));
    EXPECT_THAT(load_error(folder.file("b.txt", "# nothing\n")), HasSubstr("holds no positions"));
    EXPECT_THAT(input_error([&] { open_data(folder / "a.txt", "bullet", nullptr); }),
                HasSubstr("bulletformat"));
}

}  // namespace
}  // namespace nihilo::samples
