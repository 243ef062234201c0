#include "data/foreign_networks.h"
#include "data/king_buckets.h"
#include "data/network_io.h"
#include "data/samples.h"
#include "search/engine.h"
#include "system/process.h"

namespace nihilo::samples {
namespace {

using testing::HasSubstr;

Path export_network(const Path& path, const Network& network) {
    write_network_as(path, output_format(path, "", game_named(network.game), true), network);
    return path;
}

Network import_network(const Path& path, const GivenScales& scales = {}, const GivenLayout& layout = {}) {
    return read_network_as(path, input_format(path, "", nullptr), scales, layout);
}

/// A map with no pattern, in which every bucket has a square.
std::vector<int> shuffled_buckets(int squares, int buckets) {
    std::vector<int> list(squares);
    for (int square = 0; square < squares; ++square) list[square] = square % buckets;
    Random(8).shuffle(list);
    return list;
}

/// As if it had been imported, with its king bucket map filled in, and a different bias in each bucket.
Network chess_network(std::string_view shape, const std::vector<int>& king_buckets = {}) {
    const Rules& chess = game_named("chess");
    Architecture architecture =
        require(with_king_buckets(require(parse_architecture(shape)), king_buckets, chess));
    const FeatureMap map = require(chess.feature_map(architecture.features));
    architecture.features = map.set;
    Network result = random_network("chess", architecture, map.inputs(), Random(3));
    result.lineage.origin = Origin::imported;
    result.quantisation.score_scale = 173;
    Random random(4);
    fill_randomly(std::get<ScreluHead>(result.head).biases, 9000, random);
    return result;
}

std::vector<Network> bucketed_networks() {
    return {chess_network("psqhm-32"),
            chess_network("psq-32-out3"),
            chess_network("halfkav2hm8-32-out8"),
            chess_network("halfkav2hm32-32-out16"),
            chess_network("halfkav2hm32-32", shuffled_buckets(32, 32)),
            chess_network("halfkav2hm10-32-out8", shuffled_buckets(32, 10)),
            chess_network("psq5-32-out2", shuffled_buckets(64, 5))};
}

std::string import_error(const Path& path) {
    return input_error([&] { import_network(path); });
}

template <class T>
T value_at(ByteSpan bytes, std::size_t offset) {
    return ByteReader(bytes.subspan(offset)).get<T>();
}

TEST(NetworkOnDisk, ComesBackWholeAndTellsMissingEmptyAndShortApart) {
    const ScratchFolder folder;
    const Path path = folder / "a.nnue";
    const auto error = [&] { return input_error([&] { read_network(path); }); };
    EXPECT_THAT(error(), HasSubstr("No such file"));
    folder.file("a.nnue", "");
    EXPECT_THAT(error(), HasSubstr("a.nnue: the network file is empty"));

    const Network original = network(all_games().front()->info().family, "psq-16");
    write_network(path, original);
    EXPECT_TRUE(read_network(path) == original);
    std::filesystem::resize_file(path, std::filesystem::file_size(path) - 1);
    EXPECT_THAT(error(), HasSubstr("a.nnue: the network file is cut short"));
}

TEST(QuantisedBin, HasTheReferenceLayoutAndIsReadPaddedOrNot) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    Network original = network("chess", "psq-256");
    std::get<ScreluHead>(original.head).biases[0] = -1234;
    original.lineage.origin = Origin::imported;
    const Path path = export_network(folder / "quantised.bin", original);
    const Bytes bytes = read_file(path);
    ASSERT_EQ(bytes.size(), 394816U);
    EXPECT_EQ(value_at<std::int16_t>(bytes, 393216), original.feature_biases[0]);
    EXPECT_EQ(value_at<std::int16_t>(bytes, 394752), -1234);
    EXPECT_EQ(std::string(&bytes[394754], &bytes[394762]), "bulletbu");

    EXPECT_TRUE(import_network(path) == original);
    std::filesystem::resize_file(path, 394754);
    EXPECT_TRUE(import_network(path) == original);
    std::filesystem::resize_file(path, 394753);
    EXPECT_THAT(import_error(path), HasSubstr("it has 394753 bytes"));
}

TEST(QuantisedBin, KeepsUnusualScalesInItsPaddingAndTakesThemFromTheUser) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    Network original = network("chess", "psq-16");
    original.quantisation = {.activation_one = 181, .score_scale = 250};
    const Path path = export_network(folder / "quantised.bin", original);
    EXPECT_THAT(unrecorded_scales(input_format(path, "", nullptr), original),
                HasSubstr("QA = 181, QB = 64, SCALE = 250"));
    EXPECT_EQ(import_network(path).quantisation, original.quantisation);
    std::filesystem::resize_file(path, 1542 * 16 + 2);
    EXPECT_EQ(import_network(path).quantisation, Quantisation{});
    EXPECT_EQ(import_network(path, {.activation_one = 181, .score_scale = 250}).quantisation,
              original.quantisation);
    EXPECT_THAT(input_error([&] { import_network(path, {.output_divisor = 24}); }),
                HasSubstr("FV_SCALE to nn.bin"));
}

TEST(QuantisedBin, BringsBackMirroredAndBucketedNetworksWithItsNoteOrTheUsersWord) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    for (const Network& original : bucketed_networks()) {
        SCOPED_TRACE(to_string(original.architecture));
        const Path path = export_network(folder / "quantised.bin", original);
        EXPECT_TRUE(quantised_bin_describes_itself(original));
        EXPECT_TRUE(import_network(path) == original);

        const BulletLayout layout = bullet_layout(original);
        const int rows = 768 * original.architecture.features.king_buckets;
        const int bare = 2 * ((rows + 1 + 2 * layout.output_buckets) * 32 + layout.output_buckets);
        EXPECT_EQ(std::filesystem::file_size(path), (bare + 63U) / 64 * 64);
        std::filesystem::resize_file(path, bare);
        EXPECT_TRUE(import_network(path, {.score_scale = 173},
                                   {layout.mirrored, layout.king_buckets, layout.output_buckets}) ==
                    original);
    }
}

TEST(QuantisedBin, AsksForWhatItsPaddingHadNoRoomFor) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const Network usual = chess_network("halfkav2hm4-16-out8");
    EXPECT_TRUE(import_network(export_network(folder / "quantised.bin", usual)) == usual);

    const std::vector<int> map = shuffled_buckets(32, 4);
    const Network own = chess_network("halfkav2hm4-16-out8", map);
    const Path path = export_network(folder / "quantised.bin", own);
    EXPECT_FALSE(quantised_bin_describes_itself(own));
    EXPECT_THAT(import_error(path), HasSubstr("needs --king-buckets"));
    EXPECT_TRUE(import_network(path, {}, {.king_buckets = map}) == own);
    EXPECT_THAT(import_error(export_network(path, chess_network("psq-16-out16"))),
                HasSubstr("--output-buckets"));
}

// The rows are those that bullet's ChessBucketsMirrored gives, with the map of its example 3_input_buckets.
TEST(QuantisedBin, HasBulletsRowsForMirroredKingBuckets) {
    NEED_GAME("chess");
    const Network original = chess_network(
        "halfkav2hm10-16",
        {0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9});
    const Bytes bytes = require(save_quantised_bin(original));
    const FeatureMap map = require(game_named("chess").feature_map(original.architecture.features));
    const Snapshot position = board_at("chess", "8/4k3/8/8/8/8/4P3/1K6 w - - 0 1")->snapshot();
    // White's king, White's pawn and Black's king. Black's king is on e7, so Black sees d2, in bucket 5.
    const std::array<std::array<int, 3>, 2> rows{
        {{768 + 321, 768 + 12, 768 + 704 + 52}, {3840 + 704 + 62, 3840 + 384 + 51, 3840 + 320 + 11}}};
    for (const Side side : both_sides) {
        for (int piece = 0; piece < 3; ++piece) {
            const int input = map.input(map.perspective(side, position.king_squares[index(side)]),
                                        position.piece_squares[piece]);
            for (int unit = 0; unit < 16; ++unit) {
                EXPECT_EQ(value_at<std::int16_t>(bytes, 2 * (16 * rows[index(side)][piece] + unit)),
                          original.feature_weights[16 * input + unit]);
            }
        }
    }
}

TEST(ExportedNetwork, IsRefusedWithTheReasonWhereItDoesNotFit) {
    NEED_GAME("chess");
    NEED_GAME("shogi");
    const ScratchFolder folder;
    const auto reason = [&](const Network& unfit) {
        return input_error([&] { export_network(folder / "a.bin", unfit); });
    };
    EXPECT_THAT(reason(network("chess", "halfkp-16")), HasSubstr("768 piece-squares"));
    EXPECT_THAT(reason(network("chess", "psq-16-8")), HasSubstr("hidden layers"));
    EXPECT_THAT(reason(network("chess", "psq-16-anti-stm")), HasSubstr("side to move"));
    EXPECT_THAT(reason(network("chess", "psqhm-16-attacks")),
                HasSubstr("nihilo train RUN/data --arch psqhm-16 "));
    EXPECT_THAT(reason(network("shogi", "halfkp-16-8-attacks")), HasSubstr("attack inputs"));
    EXPECT_THAT(reason(network("shogi", "psq-16-8")), HasSubstr("HalfKP"));
    EXPECT_THAT(reason(network("shogi", "halfkp-16")), HasSubstr("no hidden layers"));
    EXPECT_THAT(reason(network("shogi", "halfkp-64-16-16-pair")), HasSubstr("pairwise"));
    EXPECT_THAT(reason(network("shogi", "halfkp-16-8-anti")), HasSubstr("antisymmetric"));
    Network biased = network("chess", "psq-16");
    std::get<ScreluHead>(biased.head).biases[0] = 40000;
    EXPECT_THAT(reason(biased), HasSubstr("output bias, 40000"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(NnBin, HasTheReferenceLayout) {
    NEED_GAME("shogi");
    Network original = blank_network("shogi", *parse_architecture("halfkp-256-32-32"), 125388);
    original.feature_weights[0] = 11;
    std::get<LayeredHead>(original.head).layers[0].row(0, 0)[0] = 12;
    std::get<LayeredHead>(original.head).layers[1].row(0, 1)[0] = 13;
    std::get<LayeredHead>(original.head).layers[2].biases[0] = 14;
    const ScratchFolder folder;
    const Bytes bytes = read_file(export_network(folder / "nn.bin", original));
    ASSERT_EQ(bytes.size(), 64217066U);
    EXPECT_EQ(hex(ByteSpan(bytes).first(12)), "162ff37aeea65a3eb2000000");
    EXPECT_EQ(std::string(&bytes[12], &bytes[190]),
              "Features=HalfKP(Friend)[125388->256x2],Network=AffineTransform[1<-32](ClippedReLU[32]("
              "AffineTransform[32<-32](ClippedReLU[32](AffineTransform[32<-512](InputSlice[512(0:512)])))))");
    EXPECT_EQ(value_at<std::uint32_t>(bytes, 190), 0x5D69D7B8U);
    EXPECT_EQ(value_at<std::uint32_t>(bytes, 64199362), 0x63337156U);
    EXPECT_THAT((std::array{bytes[706], bytes[64199494], bytes[64216006 + 32], bytes[64217030]}),
                testing::ElementsAre(11, 12, 13, 14));
}

TEST(NnBin, KeepsOtherShapesAndRefusesAWrongSize) {
    NEED_GAME("shogi");
    const ScratchFolder folder;
    for (const std::string_view shape : {"halfkp-16-8-40", "halfkp-16-24"}) {
        Network original = network("shogi", shape);
        original.quantisation.score_scale = 600;
        original.quantisation.output_divisor = 24;
        original.lineage.origin = Origin::imported;
        const Path path = export_network(folder / "a.bin", original);
        EXPECT_TRUE(import_network(path, {.output_divisor = 24}) == original) << shape;

        const std::uintmax_t size = std::filesystem::file_size(path);
        std::filesystem::resize_file(path, size + 1);
        EXPECT_THAT(import_error(path), HasSubstr("too long"));
        std::filesystem::resize_file(path, size - 1);
        EXPECT_THAT(import_error(path), HasSubstr("cut short"));
    }
}

TEST(NnBin, ReadsKPInputsAsPieceSquares) {
    NEED_GAME("shogi");
    // In unit 0 every row has its own number, plus one.
    Bytes bytes;
    ByteWriter writer(bytes);
    const ScratchFolder folder;
    const Bytes halfkp = read_file(export_network(folder / "a.bin", network("shogi", "halfkp-16-8")));
    const std::size_t dense_bytes = 4 + 8 * (4 + 32) + 4 + 32;
    const auto dense_hash = value_at<std::uint32_t>(halfkp, halfkp.size() - dense_bytes);
    const std::uint32_t feature_hash = 0x3F5715FF ^ 512 ^ 32;  // That of 256 units, made that of 16.
    writer.put<std::uint32_t>(0x7AF32F16);
    writer.put<std::uint32_t>(feature_hash ^ dense_hash);
    writer.put_text("K+P");
    writer.put<std::uint32_t>(feature_hash);
    for (int row = -1; row < 1710; ++row) {
        for (int unit = 0; unit < 16; ++unit)
            writer.put<std::uint16_t>(static_cast<std::uint16_t>(unit == 0 ? row + 1 : 0));
    }
    bytes.insert(bytes.end(), halfkp.end() - dense_bytes, halfkp.end());
    write_file(folder / "nn.bin", bytes);

    const Network read = import_network(folder / "nn.bin");
    EXPECT_EQ(to_string(read.architecture), "psq-16-8");
    const Rules& shogi = game_named("shogi");
    const FeatureMap map = require(shogi.feature_map(read.architecture.features));
    const Snapshot snapshot = board_at("shogi", "8k/9/9/9/9/9/9/8+P/K8 b p 1")->snapshot();
    int sum = read.feature_biases[0];
    for (const PieceSquare piece_square : snapshot.piece_squares) {
        const int input = map.input(map.perspective(Side::first, snapshot.king_squares[0]), piece_square);
        if (input != FeatureMap::unused) sum += read.feature_weights[input * 16];
    }
    // The kings on 9i and 1a, a gold on 1h, the opponent's first pawn in hand, and 36 missing pieces.
    EXPECT_EQ(sum, (1548 + 80 + 1) + (1629 + 0 + 1) + (738 + 7 + 1) + (20 + 1) + 36);
}

TEST(ExampleInC, PrintsNihilosScore) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const Rules& chess = game_named("chess");
    std::vector<Network> networks = bucketed_networks();
    networks.push_back(chess_network("psq-48"));
    networks.push_back(network("chess", "psq-256"));
    for (const Network& original : networks) {
        SCOPED_TRACE(to_string(original.architecture));
        const Path path = export_network(folder / "quantised.bin", original);
        Engine engine(chess, require(evaluation_by(original, chess)), 0);
        // Between them, each king is on each wing, and each side moves.
        for (const std::string_view fen : {"2kr3r/ppqn1pp1/2pbpn1p/7P/3P4/3Q1NN1/PPPB1PP1/R4RK1 w - - 5 15",
                                           "8/5pk1/2p1b1p1/p1P1P2p/P2K1P1P/3B2P1/8/8 b - - 6 48"}) {
            const ProgramResult printed = run_program(
                {{NIHILO_C_EXAMPLE, path.filename().string(), std::string(fen)}, folder.path()}, 60);
            EXPECT_TRUE(printed.status.succeeded());
            EXPECT_EQ(printed.output, std::to_string(engine.evaluate(*board_at("chess", fen)).value) + "\n")
                << fen;
        }
    }
}

}  // namespace
}  // namespace nihilo::samples
