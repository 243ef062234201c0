// A quick, seeded stand-in for scripts/fuzz.
#include <gtest/gtest.h>

#include "fuzz/targets.h"

namespace nihilo::fuzz {
namespace {

/// Most changes fall near the start, where a file has its header.
void mutate(Bytes& input, const std::vector<Bytes>& seeds, Random& random) {
    if (input.empty()) return;
    const auto size = static_cast<std::uint32_t>(input.size());
    const std::size_t at = random.below(random.between(0, 1) == 0 ? size : std::min(size, 100U));
    const Bytes other = random.pick(seeds);
    const std::size_t from = random.below(static_cast<std::uint32_t>(other.size()));
    const std::size_t length = std::min<std::size_t>(random.between(1, 12), other.size() - from);
    switch (random.between(0, 5)) {
        case 0: input[at] ^= static_cast<std::uint8_t>(1 << random.between(0, 7)); break;
        case 1: input[at] = other[from]; break;
        case 2: input.erase(input.begin() + at, input.begin() + std::min(at + length, input.size())); break;
        case 3: input.insert(input.begin() + at, &other[from], &other[from] + length); break;
        case 4: input.insert(input.begin() + at, length * 2, '9'); break;
        default: input.resize(at);
    }
}

class Parser : public testing::TestWithParam<int> {};

TEST_P(Parser, AcceptsItsSeedsAndSurvivesTheirMutants) {
    const Target target = all_targets()[GetParam()];
    const std::vector<Bytes> seeds = target.seeds();
    if (seeds.empty()) GTEST_SKIP() << "no game of this build uses it";
    for (const Bytes& seed : seeds)
        EXPECT_TRUE(target.accepts(seed)) << std::string(seed.begin(), seed.end()).substr(0, 500);

    constexpr int mutants = 300;
    int accepted = 0;
    Random random(1);
    for (int mutant = 0; mutant < mutants; ++mutant) {
        Bytes input = random.pick(seeds);
        for (int changes = random.between(1, 2); changes > 0; --changes) mutate(input, seeds, random);
        ASSERT_NO_THROW(accepted += target.accepts(input) ? 1 : 0) << "mutant " << mutant;
    }
    EXPECT_GT(accepted, 0);
    EXPECT_LT(accepted, mutants);
}

INSTANTIATE_TEST_SUITE_P(Each, Parser, testing::Range(0, static_cast<int>(all_targets().size())),
                         [](const auto& each) { return all_targets()[each.param].name; });

}  // namespace
}  // namespace nihilo::fuzz
