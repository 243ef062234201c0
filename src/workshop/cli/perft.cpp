#include <fmt/core.h>

#include "cli/commands.h"
#include "system/machine.h"
#include "system/units.h"

namespace nihilo {
namespace {

Answer run_perft(const Arguments& arguments) {
    const std::unique_ptr<Board> board = arguments.board();
    const auto depth = static_cast<int>(*arguments.count("--depth", 0, 32));
    const Stopwatch stopwatch;
    const std::uint64_t nodes = board->perft(depth);
    const double seconds = stopwatch.seconds();

    Answer answer;
    answer.set("nodes", nodes);
    answer.set("seconds", seconds);
    answer.text = fmt::format("{} nodes in {:.3f} s, {} a second\n", nodes, seconds,
                              count_text(static_cast<double>(nodes) / std::max(seconds, 1e-9)));
    return answer;
}

}  // namespace

Command perft_command() {
    return {"perft",
            "Count the move sequences of a given length",
            "nihilo perft chess --depth 5",
            {game_option(), {"--depth", "N", "The length, in plies", true}, fen_option()},
            run_perft};
}

}  // namespace nihilo
