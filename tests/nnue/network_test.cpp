#include <gmock/gmock.h>

#include "nnue/network_file.h"

namespace nihilo {
namespace {

Network small_network(std::string_view architecture) {
    Network network = random_network("game", *parse_architecture(architecture), 3, Random(1));
    network.lineage = {Origin::classical, 7, 3, 1000, 5000, "recipe"};
    return network;
}

TEST(Architecture, HasOneSpelling) {
    for (const char* text : {"psq-16", "psqhm-2048", "psqhm9-64", "halfkav2hm8-128-out8", "halfkp-256-32-32",
                             "psq-128-anti", "psq-64-16-out4-anti-stm"}) {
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
                                                          {"psq-64-stm", "needs anti"}}) {
        EXPECT_THAT(parse_architecture(text).error().message, testing::HasSubstr(cause)) << text;
    }
}

TEST(NetworkFile, HoldsEveryHeadAndTheLineage) {
    for (const char* architecture : {"psq-16", "psq-32-out4-anti-stm", "halfkp-48-8-16-out2"}) {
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
