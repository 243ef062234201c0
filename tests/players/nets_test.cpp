#include "players/nets.h"

#include <gmock/gmock.h>

#include "data/network_io.h"
#include "nnue/network_file.h"

namespace nihilo {
namespace {

Path shipped_file(const Rules& rules) {
    return Path(NIHILO_TEST_FILES) / "../../nets" / (std::string(rules.info().family) + ".nnue");
}

// The program finds a network by its header, and the web package by its name.
TEST(ShippedNetworks, EachIsItsGamesDefaultAndCameFromZero) {
    for (const Rules* rules : all_games()) {
        SCOPED_TRACE(rules->info().name);
        const Evaluation evaluation = find_evaluation("default", *rules);
        ASSERT_EQ(evaluation.network != nullptr, std::filesystem::exists(shipped_file(*rules)));
        if (!evaluation.network) continue;
        EXPECT_EQ(fingerprint(*evaluation.network), fingerprint(read_network(shipped_file(*rules))));
        EXPECT_EQ(evaluation.network->lineage.origin, Origin::zero);
        const std::string_view family = rules->info().family;
        const bool large = family == "chess" || family == "shogi" || family == "international";
        const std::uintmax_t limit = !rules->info().definition.empty() ? 300'000
                                     : large                           ? 4'000'000
                                                                       : 150'000;
        EXPECT_LE(std::filesystem::file_size(shipped_file(*rules)), limit);
    }
}

}  // namespace
}  // namespace nihilo
