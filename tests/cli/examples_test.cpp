// An example game, through the same commands as a built-in one.
#include <gmock/gmock.h>

#include <regex>

#include "support/program.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

TEST(ExampleGames, ConnectFourIsLearnedFromZeroWithTheDefaultRecipe) {
    const ScratchFolder folder;
    const auto run = [&](const std::string& arguments) {
        return run_program(nihilo_command(arguments, folder.path(), NIHILO_EXAMPLES_PROGRAM), 250);
    };
    const ProgramResult learned =
        run("bootstrap connect4 --generations 3 --seed 1 --threads 1 --set run.scale=0.2 --out run");
    ASSERT_TRUE(learned.status.succeeded()) << learned.errors;
    const ProgramResult result =
        run("match connect4 run/best.nnue run/networks/generation-000.nnue --depth 2 --pairs 300 --json");
    std::smatch elo;
    ASSERT_TRUE(std::regex_search(result.output, elo, std::regex(R"("elo":(-?[0-9.]+))"))) << result.errors;
    // The error is about 30, and so short a run gains from 100 to 300, by its seed and the processor.
    EXPECT_GT(std::stod(elo[1]), 40);
}

}  // namespace
}  // namespace nihilo
