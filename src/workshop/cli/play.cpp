#include <cstdlib>
#include <iostream>
#include <random>

#include "cli/commands.h"
#include "players/nets.h"
#include "protocols/saved_game.h"
#include "protocols/terminal_game.h"
#include "system/machine.h"

namespace nihilo {
namespace {

LoadedGame first_game(const Arguments& arguments) {
    if (arguments.has("--load")) {
        arguments.require_one_of({"--fen", "--load"});
        return load_game(arguments.text("--load"), arguments.rules());
    }
    LoadedGame game{arguments.board()};
    game.person = game.board->mover();
    return game;
}

Strength given_strength(const Arguments& arguments) {
    if (!arguments.has("--elo")) return parse_level(arguments.text("--level", "5"));
    arguments.require_one_of({"--level", "--elo"});
    return parse_rating(arguments.rules().info(), arguments.text("--elo"));
}

Answer run_play(const Arguments& arguments) {
    const LoadedGame game = first_game(arguments);
    const EngineSetup setup{
        .find_net = [&](const std::string& net,
                        const Rules& rules) { return find_evaluation(net, rules, arguments.foreign()); },
        .net = arguments.net(),
        .seed = arguments.has("--seed") ? arguments.seed() : std::random_device{}()};
    const TerminalSettings settings{
        .person =
            arguments.has("--side") ? parse_side(arguments.rules(), arguments.text("--side")) : game.person,
        .milliseconds = arguments.count("--movetime", 1, 3'600'000).value_or(TerminalSettings{}.milliseconds),
        .colour = output_is_terminal() && std::getenv("NO_COLOR") == nullptr,
        .strength = given_strength(arguments)};
    std::ios::sync_with_stdio(false);  // Or each letter is read by a call of its own.
    std::cout << game.note;
    play_in_terminal(*game.board, setup, settings, std::cin, std::cout);
    return {};
}

}  // namespace

Command play_command() {
    return {"play",
            "Play against the engine in the terminal",
            "nihilo play shogi --level 3",
            {optional_game_option(),
             net_option(),
             foreign_option(),
             {"--level", "N", "From 1 to 10, which is full strength; 3.5 lies between (default: 5)"},
             {"--elo", "N", "The strength as a rough rating instead, in chess"},
             {"--side", "NAME", "Your side, such as black or second (default: the side to move)"},
             fen_option(),
             {"--load", "FILE", "Go on from the first game in this PGN, PDN or CSA file"},
             {"--movetime", "MS", "The most that the engine thinks about a move (default: 1000)"},
             {"--seed", "N", "Repeats the engine's choices (default: new for each run)"}},
            run_play,
            false};
}

}  // namespace nihilo
