#include <gmock/gmock.h>

#include "nnue/network_file.h"
#include "nnue/packed_weights.h"

namespace nihilo {
namespace {

Network small_network(std::string_view architecture, std::string_view definition = "") {
    Network network = random_network({"game", definition}, *parse_architecture(architecture), 3, Random(1));
    network.lineage = {Origin::classical, 7, 3, 1000, 5000, "recipe"};
    return network;
}

TEST(Architecture, HasOneSpelling) {
    for (const char* text : {"psq-16", "psqhm-2048", "psqhm9-64", "halfkav2hm8-128-out8", "halfkp-256-32-32",
                             "psq-128-anti", "psq-64-16-out4-anti-stm", "psq-512-16-32-pair-out2"}) {
        EXPECT_EQ(to_string(*parse_architecture(text)), text);
    }
    EXPECT_EQ(to_string(*parse_architecture("halfkav2hm-32")), "halfkav2hm32-32");
}

TEST(Architecture, NamesWhatIsWrong) {
    for (const auto& [text, cause] :
         std::vector<std::pair<std::string, std::string>>{{"", "unknown features"},
                                                          {"psq", "width"},
                                                          {"psq-100", "steps of 16"},
                                                          {"psq-4096", "2048"},
                                                          {"halfkp4-64", "unknown features"},
                                                          {"psq-64-7", "hidden layer"},
                                                          {"psq-64-8-8-8", "two hidden"},
                                                          {"psq-64-out0", "output buckets"},
                                                          {"psq-64-anti-anti", "repeated"},
                                                          {"psq-64--anti", "unknown or repeated"},
                                                          {"psq-64-pair", "after hidden layers"},
                                                          {"psq-64-16-pair", "two hidden layers"},
                                                          {"psq-96-16-16-pair", "steps of 64"},
                                                          {"psq-64-8-16-pair", "steps of 16"},
                                                          {"psq-64-16-24-pair", "steps of 16"},
                                                          {"psq-64-16-16-pair-anti", "no anti"},
                                                          {"psq-64-16-16-pair-pair", "repeated"},
                                                          {"psq-64-stm", "needs anti"}}) {
        EXPECT_THAT(parse_architecture(text).error().message, testing::HasSubstr(cause)) << text;
    }
}

TEST(NetworkFile, HoldsEveryHeadAndTheLineage) {
    for (const char* architecture :
         {"psq-16", "psq-32-out4-anti-stm", "halfkp-48-8-16-out2", "psq-64-32-16-pair-out2"}) {
        const Network network = small_network(architecture);
        const Result<Network> loaded = load_network(save_network(network));
        ASSERT_TRUE(loaded) << loaded.error().message;
        EXPECT_TRUE(*loaded == network) << architecture;
    }
}

TEST(NetworkFile, RefusesAnyFlippedBitAndAnyCut) {
    const Bytes bytes = save_network(small_network("psq-16"));
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        Bytes damaged = bytes;
        damaged[i] ^= 16;
        EXPECT_FALSE(load_network(damaged)) << i;
        EXPECT_FALSE(load_network(ByteSpan(bytes).first(i))) << i;
    }
}

TEST(NetworkFile, ChecksAClaimedSizeBeforeAllocatingIt) {
    Network network = small_network("psq-2048");
    network.inputs = 2'000'000'000;
    EXPECT_THAT(load_network(save_network(network)).error().message, testing::HasSubstr("do not fit"));
}

TEST(NetworkFile, RefusesWeightsThatTheKernelsWouldDisagreeOn) {
    Network network = small_network("psq-16");
    std::get<ScreluHead>(network.head).weights[3] = 129;
    EXPECT_THAT(load_network(save_network(network)).error().message, testing::HasSubstr("limit of 128"));
}

constexpr std::string_view some_rules = "[game:chess]\n";

std::uint32_t version_of(const Bytes& file) {
    return ByteReader(ByteSpan(file).subspan(8)).get<std::uint32_t>();
}

/// So that a change gets past the size and the checksum.
Bytes resealed(Bytes file) {
    const std::uint64_t size = file.size();
    std::memcpy(&file[12], &size, sizeof size);
    const std::uint32_t sum = checksum(ByteSpan(file).first(size - 4));
    std::memcpy(&file[size - 4], &sum, sizeof sum);
    return file;
}

TEST(NetworkFile, WithRulesItIsVersionTwoAndHoldsAnyWeight) {
    for (const char* architecture :
         {"psq-16", "psq-32-out4-anti-stm", "halfkp-48-8-16-out2", "psq-64-32-16-pair-out2"}) {
        Network network = small_network(architecture, some_rules);
        network.feature_weights[0] = INT16_MIN;
        network.feature_weights[1] = INT16_MAX;
        if (auto* head = std::get_if<ScreluHead>(&network.head); head && !head->antisymmetric)
            head->biases[0] = INT32_MIN;
        const Bytes file = save_network(network);
        EXPECT_EQ(version_of(file), 2U);
        EXPECT_EQ(version_of(save_network(small_network(architecture))), 1U);
        EXPECT_EQ(network_game(file).definition, some_rules);
        const Result<Network> loaded = load_network(file);
        ASSERT_TRUE(loaded) << loaded.error().message;
        EXPECT_TRUE(*loaded == network) << architecture;
    }
}

TEST(NetworkFile, PackedWeightsMustFillTheFileExactly) {
    const Bytes file = save_network(small_network("psq-16", some_rules));
    Bytes longer = file;
    longer.push_back(0);
    Network huge = small_network("psq-2048", some_rules);
    huge.inputs = 2'000'000'000;
    for (const Bytes& wrong :
         {resealed(longer), resealed({file.begin(), file.end() - 2}), save_network(huge)})
        EXPECT_THAT(load_network(wrong).error().message, testing::HasSubstr("do not fit"));
}

// The bytes were worked out by hand from docs/formats.md, so that the code cannot drift.
TEST(PackedWeights, HaveTheDocumentedBits) {
    Bytes bytes;
    WeightPacker packer(bytes);
    for (const int weight : {3, -2, 0, 5}) packer.put(weight);
    packer.finish();
    // The numbers 6, 3, 0 and 10, with 2 low bits. In the order written: 0100 10'01 0'11 0'00 110'01.
    EXPECT_THAT(bytes, testing::ElementsAre(0b1001'0010, 0b1100'0110, 0b100));
}

TEST(Fingerprint, FollowsTheWeightsAndNotTheLineage) {
    Network network = small_network("psq-16");
    const std::uint32_t before = fingerprint(network);
    network.lineage = {};
    EXPECT_EQ(fingerprint(network), before);
    ++network.feature_biases[0];
    EXPECT_NE(fingerprint(network), before);
}

}  // namespace
}  // namespace nihilo
