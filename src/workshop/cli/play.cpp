#include <cstdlib>
#include <iostream>
#include <random>

#include "cli/commands.h"
#include "players/nets.h"
#include "protocols/terminal_game.h"
#include "system/machine.h"

namespace nihilo {
namespace {

Answer run_play(const Arguments& arguments) {
    const std::unique_ptr<Board> board = arguments.board();
    const EngineSetup setup{
        .find_net = [&](const std::string& net,
                        const Rules& rules) { return find_evaluation(net, rules, arguments.foreign()); },
        .net = arguments.text("--net", "default"),
        .level = static_cast<int>(arguments.count("--level", min_level, max_level).value_or(5)),
        .seed = arguments.has("--seed") ? arguments.seed() : std::random_device{}()};
    const TerminalSettings settings{
        .person =
            arguments.has("--side") ? parse_side(board->rules(), arguments.text("--side")) : board->mover(),
        .milliseconds = arguments.count("--movetime", 1, 3'600'000).value_or(TerminalSettings{}.milliseconds),
        .colour = output_is_terminal() && std::getenv("NO_COLOR") == nullptr};
    std::ios::sync_with_stdio(false);  // Or each letter is read by a call of its own.
    play_in_terminal(*board, setup, settings, std::cin, std::cout);
    return {};
}

}  // namespace

Command play_command() {
    return {"play",
            "Play against the engine in the terminal",
            "nihilo play shogi --level 3",
            {game_option(),
             net_option(),
             foreign_option(),
             {"--level", "N", "From 1 to 10, which is full strength (default: 5)"},
             {"--side", "NAME", "Your side, such as black or second (default: the side to move)"},
             fen_option(),
             {"--movetime", "MS", "The most that the engine thinks about a move (default: 1000)"},
             {"--seed", "N", "Repeats the engine's choices (default: new for each run)"}},
            run_play,
            false};
}

}  // namespace nihilo
