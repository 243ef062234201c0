// Compressed files, pipes, folders, and the filter on ratings.
#include <future>

#include "data/book.h"
#include "data/foreign_networks.h"
#include "data/packing.h"
#include "data/samples.h"
#include "data/spool.h"
#include "system/parallel.h"

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace nihilo::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string content_of(const Path& path) {
    const Bytes bytes = read_file(path);
    return {bytes.begin(), bytes.end()};
}

class Input : public testing::Test {
protected:
    void SetUp() override { NEED_GAME("chess"); }

    std::string unpacked(const std::string& stored) const {
        InputStream input(folder_.file("stored", stored));
        std::string content;
        for (ByteSpan bytes = input.peek(1000); !bytes.empty(); bytes = input.peek(1000)) {
            content.append(bytes.begin(), bytes.end());
            input.skip(bytes.size());
        }
        return content;
    }

    /// Makes its folder too.
    Path file(const std::string& name, const std::string& content) const {
        write_file(folder_ / name, content);
        return folder_ / name;
    }

    static std::string pgn(const std::string& moves, const std::string& tags = "") {
        return "[Event \"?\"]\n" + tags + "[Result \"1-0\"]\n\n" + moves + " 1-0\n\n";
    }

    ScratchFolder folder_;
};

TEST_F(Input, JoinedFramesAndMembersUnpackAsOne) {
    std::string noise(200'000, '\0');  // It does not compress, and the zeros below do.
    Random random(1);
    for (char& byte : noise) byte = static_cast<char>(random.below(256));
    const std::string zeros(300'000, '\0');
    EXPECT_TRUE(unpacked(gzip(noise) + gzip("") + gzip(zeros) + std::string(512, '\0')) == noise + zeros);
    EXPECT_TRUE(unpacked(skippable_frame() + zstd(noise) + skippable_frame() + zstd("") + zstd(zeros)) ==
                noise + zeros);
}

TEST_F(Input, ZstdMayAskForALongWindow) {
    // The mark, a header that asks for 256 MB, and a last block of four raw bytes.
    EXPECT_EQ(unpacked(std::string("\x28\xB5\x2F\xFD\x00\x90\x21\x00\x00text", 13)), "text");
}

TEST_F(Input, CompressedDataThatIsCutOrDamagedIsRefused) {
    const std::string text = pgn("1. e4 e5 2. Nf3 Nc6");
    for (const std::string& whole : {gzip(text), zstd(text)}) {
        for (std::size_t size = 4; size < whole.size(); ++size) {
            EXPECT_THAT(input_error([&] { unpacked(whole.substr(0, size)); }), HasSubstr("cut short"))
                << size;
            EXPECT_THAT(input_error([&] { unpacked(whole + whole.substr(0, size)); }),
                        HasSubstr("cut short"));
        }
        for (std::size_t at = 10; at < whole.size(); ++at) {
            std::string damaged = whole;
            damaged[at] ^= 1;
            std::string content = text;
            const std::string error = input_error([&] { content = unpacked(damaged); });
            EXPECT_EQ(content, text) << at << ": " << error;
        }
        EXPECT_THAT(input_error([&] { unpacked(whole + "more text"); }), HasSubstr("damaged"));
    }
}

TEST_F(Input, ReadingStopsWhenAsked) {
    std::atomic<bool> stop = false;
    InputStream input(file("a.zst", zstd(std::string(200'000, 'a'))), {.stop = StopToken(stop)});
    EXPECT_EQ(input.peek(10).size(), 10);
    stop = true;
    EXPECT_THROW(input.peek(200'000), Interrupted);
}

#ifndef _WIN32
TEST_F(Input, ANamedPipeIsReadOnceAndAStopEndsTheWaitForItsWriter) {
    const Path pipe = folder_ / "pipe.pgn";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    EXPECT_EQ(network_format(pipe, "", nullptr), nullptr);
    const std::string text = pgn("1. e4 e5") + std::string(300'000, '\n') + pgn("1. d4");
    auto writer = std::async(std::launch::async, [&] { write_file(pipe, text); });
    EXPECT_EQ(texts(load(pipe)), texts(load(file("a.pgn", text))));
    writer.get();

    const std::atomic<bool> stop = true;
    EXPECT_THROW(InputStream(pipe, {.stop = StopToken(stop)}), Interrupted);
    write_file(pipe, "");  // It lets the abandoned wait end.
}
#endif

TEST_F(Input, APositionWhoseSquaresSpellGzipsMarkIsNotCompressed) {
    const auto board = board_at("chess", "4k3/8/8/8/8/3P4/PP1P3P/RNBQK3 w - - 0 1");
    const Path own = save(folder_ / "a.games", "chess", {position(*board, 5, Outcome::draw)});
    const Path path = convert(own, folder_ / "a.bullet");
    EXPECT_THAT(hex(read_file(path)), testing::StartsWith("1f8b08"));
    EXPECT_EQ(texts(load(path)), texts(load(own)));
}

TEST_F(Input, AQuantisedBinIsKnownUnderAnyName) {
    const Path path = folder_ / "engine.bin";
    for (const char* shape : {"psq-16", "psqhm-16", "psq-16-out8"}) {
        write_network_as(path, output_format(path, "", game_named("chess"), true), network("chess", shape));
        EXPECT_EQ(to_string(read_network_as(path, input_format(path, "", nullptr)).architecture), shape);
    }
    EXPECT_THAT(load_error(file("other.bin", std::string(640, 'x'))), HasSubstr("cannot tell"));
}

TEST_F(Input, EveryFormatReadsTheSameWhenCompressed) {
    const auto outline = [](const Path& path, const Rules* game) {
        const auto data = open_data(path, "", game);
        std::vector<std::string> lines = texts(load(path, game));
        for (const DataFile::Block& block : data->blocks())
            lines.push_back(fmt::format("{} {} {}", block.records, block.positions, block.lone));
        return lines;
    };
    for (const Format& format : all_formats()) {
        const auto game =
            std::ranges::find_if(all_games(), [&](auto* each) { return !format.check_holds(*each); });
        if (format.content == Content::network || game == all_games().end()) continue;
        const std::string_view name = (*game)->info().name;
        const int count =
            format.name == "viriformat" || format.name == "games" ? 120 : 8;  // For several blocks.
        const Path own = save(folder_ / "own", name, games(name, count, 50));
        const std::string plain = "a" + std::string(split_words(format.endings)[0]);
        const std::string content = content_of(convert(own, folder_ / plain));
        const std::vector<std::string> expected = outline(folder_ / plain, *game);
        EXPECT_EQ(outline(file(plain + ".gz", gzip(content)), *game), expected) << plain;
        EXPECT_EQ(outline(file(plain + ".ZST", zstd(content)), *game), expected) << plain;
    }
}

TEST_F(Input, TheViewOfScoresInACompressedFileRestsOnAllOfIt) {
    const std::string level = pgn("1. e4 {+0.20/9} e5 {+0.25/9} 2. Nf3 {+0.30/9}");
    const std::string text = level + content_of(foreign_file("white-view-scores.pgn"));
    const std::vector<GameRecord> records = load(file("a.pgn.zst", zstd(text)));
    EXPECT_THAT(records.at(0).scores, ElementsAre(20, -25, 30));
    EXPECT_EQ(texts(records), texts(load(file("a.pgn", text))));
}

TEST_F(Input, ASpoolServesSeveralThreadsAndLeavesNothingBehind) {
    {
        Spool spool(folder_ / "not yet" / "out.games");
        run_threads(3, [&](int thread) {
            for (int round = 1; round < 100; ++round) {
                const Bytes bytes(round, static_cast<std::uint8_t>(thread));
                EXPECT_EQ(spool.read(spool.append(bytes), bytes.size()), bytes);
            }
        });
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

TEST_F(Input, AFolderIsItsDataFilesInOrder) {
    const Path own = save(folder_ / "in/a.games", "chess", games("chess", 2, 9));
    const Path first = file("in/b/1.pgn.gz", gzip(pgn("1. e4") + pgn("1. e5") + pgn("1. c4")));
    const Path second = file("in/b/2.pgn.zst", zstd(pgn("1. d4")));
    const Path lines = file("in/c.txt", "4k3/8/8/8/8/8/4P3/1K6 b - - 0 1 | 150 | 1.0\n");
    file("in/b/3.pgn", "1. e4 *");
    for (const char* name : {"in/README.txt", "in/sums.txt", "in/notes.md", "in/.hidden/a.pgn"})
        file(name, "words");
    file("in/empty.pgn", "");

    std::vector<GameRecord> expected;
    for (const Path& path : {own, first, second, lines})
        std::ranges::copy(load(path), back_inserter(expected));
    EXPECT_EQ(texts(load(folder_ / "in")), texts(expected));
    const OpenedData opened = open_input(folder_ / "in", "", nullptr);
    EXPECT_EQ(opened.format, "bullet-text, games, pgn");
    EXPECT_EQ(opened.file->origin(), Origin::imported);
    EXPECT_THAT(opened.file->report().notes(),
                ElementsAre(HasSubstr("Passed over 4 files"), HasSubstr("b/1.pgn.gz, line 9: 'e5'"),
                            HasSubstr("without a result (b/3.pgn, line 1)")));
    EXPECT_EQ(open_data(folder_ / "in", "pgn", nullptr)->record_count(), 3);
}

TEST_F(Input, TheSizeIsTheWholeFilesEvenIfOpeningReadsOnlyItsIndex) {
    std::filesystem::create_directory(folder_ / "in");
    const Path own = save(folder_ / "in" / "a.games", "chess", games("chess", 600));
    const std::uint64_t size = std::filesystem::file_size(own);
    ASSERT_GT(size, 100'000U);
    EXPECT_EQ(open_input(own, "", nullptr).bytes, size);
    const Path packed = file("in/b.pgn.gz", gzip(pgn("1. e4")));
    EXPECT_EQ(open_input(folder_ / "in", "", nullptr).bytes, size + std::filesystem::file_size(packed));
}

TEST_F(Input, WhereEachGameHasAFileABadOneCostsOnlyItself) {
    file("in/1.pgn", pgn("1. e4"));
    file("in/2.pgn", pgn("1. e5"));
    file("in/3.pgn", "\r\n");
    EXPECT_EQ(open_book(folder_ / "in", game_named("chess")).size(), 1);
    file("in/4.pgn.gz", gzip(""));
    EXPECT_EQ(counts(open_data(folder_ / "in", "", nullptr)->report()), "1 kept, 1 illegal_move");
    EXPECT_THAT(load_error(folder_ / "in"), HasSubstr("2.pgn"));

    std::string wrong;
    for (int game = 0; game < 10; ++game) wrong += pgn("1. e5");
    file("in/5.pgn", wrong);
    EXPECT_THAT(input_error([&] { load(folder_ / "in"); }),
                HasSubstr("5.pgn: it holds no game that can be used"));
    file("bad/1.pgn", pgn("1. e5"));
    EXPECT_THAT(input_error([&] { open_book(folder_ / "bad", game_named("chess")); }),
                HasSubstr("no opening that can be used"));
}

TEST_F(Input, AFolderWithNothingOfUseOrWithTwoGamesIsRefused) {
    file("in/first", pgn("1. e4"));
    EXPECT_THAT(load_error(folder_ / "in"), HasSubstr("without --from, only files such as first"));
    EXPECT_EQ(open_data(folder_ / "in", "pgn", nullptr)->record_count(), 1);
    file("in/a.pgn", "1. e4 *");
    EXPECT_THAT(load_error(folder_ / "in"), HasSubstr("no record that can be used"));
    NEED_GAME("shogi");
    save(folder_ / "in/b.games", "shogi", games("shogi", 1, 4));
    EXPECT_THAT(load_error(folder_ / "in"), HasSubstr("b.games holds shogi, but"));
}

TEST_F(Input, ABookMayBeCompressedOrAFolder) {
    const Rules& chess = game_named("chess");
    file("in/a.pgn.zst", zstd(pgn("1. e4 e5")));
    file("in/b.epd.gz", gzip("startpos moves d2d4\n"));
    file("in/LICENSE.txt", "words");
    EXPECT_EQ(open_book(folder_ / "in", chess).digest(),
              open_book(file("both.txt", "startpos moves e2e4 e7e5\nd2d4\n"), chess).digest());
}

TEST_F(Input, RatingsOfBothPlayersMustLieInTheRange) {
    const auto rated = [](const std::string& white, const std::string& black, const std::string& moves) {
        return pgn(moves, fmt::format("[WhiteElo \"{}\"]\n[BlackElo \"{}\"]\n", white, black));
    };
    const std::string text = rated("2000", "2400", "1. a3") + rated("1999", "2200", "1. b3") +
                             rated("2200", "2401", "1. c3") + rated("2200", "?", "1. d3") + pgn("1. e3") +
                             rated("2100?", "2100", "1. f3") + rated("900", "900", "1. Ke9");
    const ReadingOptions options{.strict = true, .ratings = {2000, 2400}};
    const Path expected = file("expected.pgn", pgn("1. a3") + pgn("1. f3"));
    for (const Path& path : {file("a.pgn", text), file("a.pgn.gz", gzip(text))}) {
        EXPECT_EQ(texts(load(path, nullptr, options)), texts(load(expected)));
        EXPECT_EQ(counts(open_data(path, "", nullptr, options)->report()), "2 kept, 3 rating, 2 no_rating");
    }
    EXPECT_THAT(input_error([&] { load(convert(expected, folder_ / "a.vf"), nullptr, options); }),
                HasSubstr("has no ratings"));
}

TEST_F(Input, RatingsAreReadFromPdnAndFloodgatesCsa) {
    NEED_GAME("international");
    NEED_GAME("shogi");
    const auto counted = [&](const Path& path) {
        return counts(open_data(path, "", nullptr, {.ratings = {.least = 2000}})->report());
    };
    const auto pdn = [](const std::string& rating) {
        return "[GameType \"20\"]\n[WhiteRating \"2300\"]\n[BlackRating \"" + rating + "\"]\n1. 32-28 2-0\n";
    };
    EXPECT_EQ(counted(file("a.pdn", pdn("2100") + pdn("1500"))), "1 kept, 1 rating");
    const auto csa = [](const std::string& comments) {
        return "V2\nPI\n+\n" + comments + "+7776FU\n%TORYO\n/\n";
    };
    const std::string black = "'black_rate:one+0a1b:3512.0\n";
    EXPECT_EQ(counted(file("a.csa", csa(black + "'white_rate:two+2c3d:2900.5\n") + csa(black))),
              "1 kept, 1 no_rating");
}

}  // namespace
}  // namespace nihilo::samples
