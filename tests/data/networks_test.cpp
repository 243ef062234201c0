#include <cstdio>

#include "data/foreign_networks.h"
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

Network import_network(const Path& path, const GivenScales& scales = {}) {
    return read_network_as(path, input_format(path, "", nullptr), scales);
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

TEST(ExportedNetwork, IsRefusedWithTheReasonWhereItDoesNotFit) {
    NEED_GAME("chess");
    NEED_GAME("shogi");
    const ScratchFolder folder;
    const auto reason = [&](const Network& unfit) {
        return input_error([&] { export_network(folder / "a.bin", unfit); });
    };
    EXPECT_THAT(reason(network("chess", "psqhm-16")), HasSubstr("plain piece-squares"));
    EXPECT_THAT(reason(network("chess", "psq-16-8")), HasSubstr("hidden layers"));
    EXPECT_THAT(reason(network("chess", "psq-16-out2")), HasSubstr("output buckets"));
    EXPECT_THAT(reason(network("chess", "psq-16-anti-stm")), HasSubstr("side to move"));
    EXPECT_THAT(reason(network("shogi", "psq-16-8")), HasSubstr("HalfKP"));
    EXPECT_THAT(reason(network("shogi", "halfkp-16")), HasSubstr("no hidden layers"));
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

TEST(ExampleInC, PrintsNihilosScore) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const Rules& chess = game_named("chess");
    for (const int scale : {400, 173}) {
        Network original = network("chess", scale == 400 ? "psq-256" : "psq-48");
        original.quantisation.score_scale = scale;
        std::get<ScreluHead>(original.head).biases[0] = -777;
        const Path path = export_network(folder / "quantised.bin", original);
        Engine engine(chess, require(evaluation_by(original, chess)), 0);
        for (const std::string_view fen : chess.info().sample_positions) {
            const ProgramResult printed = run_program({{NIHILO_C_EXAMPLE, path, std::string(fen)}}, 60);
            EXPECT_TRUE(printed.status.succeeded());
            EXPECT_EQ(printed.output, std::to_string(engine.evaluate(*board_at("chess", fen)).value) + "\n")
                << fen;
        }
    }
}

}  // namespace
}  // namespace nihilo::samples
