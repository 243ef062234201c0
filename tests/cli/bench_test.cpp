// The node count of `nihilo bench` is a signature of the search, the evaluation and the shipped network. A
// change that is meant to alter none of them keeps every count. One that does alter them updates bench.tsv.
#include <gtest/gtest.h>

#include <set>

#include "players/nets.h"
#include "search/benchmark.h"
#include "support/table.h"

namespace nihilo {
namespace {

TEST(Bench, EveryGameCountsItsPinnedNodes) {
    if (NIHILO_SANITIZED)
        GTEST_SKIP() << "the counts are the same as without sanitizers, and ten times as slow";
    std::set<const Rules*> pinned;
    for (const TableRow& row : read_table("bench.tsv")) {
        const Result<const Rules*> rules = find_game(row.at("game"));
        if (!rules) continue;  // It was left out of this build.
        Engine engine(**rules, find_evaluation("default", **rules), benchmark_table_bytes);
        EXPECT_EQ(run_benchmark(engine), std::stoll(row.at("nodes"))) << row.at("game");
        pinned.insert(*rules);
    }
    for (const Rules* rules : all_games()) {
        EXPECT_TRUE(pinned.contains(rules))
            << "add " << rules->info().name << " to tests/data_files/bench.tsv";
    }
}

}  // namespace
}  // namespace nihilo
