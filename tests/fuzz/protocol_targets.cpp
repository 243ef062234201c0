#include <cctype>
#include <sstream>

#include "fuzz/targets.h"
#include "protocols/serve.h"
#include "system/errors.h"

namespace nihilo::fuzz {
namespace {

/// A client may ask for gigabytes or a thousand threads, and would get them.
bool asks_for_much(const std::string& line) {
    std::string letters;
    int digits = 0;
    for (const unsigned char c : line) {
        if (std::isalpha(c) != 0) letters += static_cast<char>(std::tolower(c));
        if (std::isdigit(c) != 0) ++digits;
    }
    const auto has = [&](const char* word) { return letters.find(word) != std::string::npos; };
    return (has("hash") || has("ttsize") || has("threads")) &&
           (digits > 1 || !std::isdigit(static_cast<unsigned char>(line.back())));
}

/// It opens no file.
Evaluation find_built_in(const std::string& name, const Rules& /*game*/) {
    if (name != "default" && name != "material") throw InputError("no such network");
    return {.kind = name == "default" ? Evaluation::Kind::classical : Evaluation::Kind::material};
}

template <Protocol Spoken>
bool converse(ByteSpan bytes) {
    std::string script = Spoken == Protocol::hub   ? "set-param name=tt-size value=16\n"
                         : Spoken == Protocol::usi ? "setoption name USI_Hash value 1\n"
                                                   : "setoption name Hash value 1\n";
    std::istringstream lines(std::string(bytes.begin(), bytes.end()));
    for (std::string line; std::getline(lines, line);) {
        if (!asks_for_much(line)) script += line + "\nstop\n";  // Or a search could take hours.
    }
    std::istringstream input(script);
    std::ostringstream output;
    serve(Spoken, {.find_net = find_built_in}, input, output);
    return output.str().find("error") == std::string::npos;
}

Bytes script_of(const std::string& text) {
    return {text.begin(), text.end()};
}

std::string moves_of(const Board& game) {
    const auto board = game.rewound();
    std::string text;
    for (const MoveCode move : game.moves()) {
        text += (text.empty() ? "" : " ") + board->move_text(move, Notation::protocol);
        insist(board->play(move), "a game can be replayed");
    }
    return text;
}

std::vector<Bytes> universal_scripts(const Rules& rules) {
    const bool usi = rules.info().protocol == Protocol::usi;
    const std::string name = usi ? "usi" : "uci";
    const auto game = random_game(rules, 3, 6);
    const std::string variant =
        rules.info().protocol_variant.empty() ? "" : "setoption name UCI_Chess960 value true\n";
    const std::string position = variant + (usi ? "position sfen " : "position fen ") +
                                 game->rewound()->position_text(Notation::protocol) + " moves " +
                                 moves_of(*game) + "\n";
    return {script_of(name + "\nisready\n" + name + "newgame\nposition startpos\ngo depth 2\nquit\n"),
            script_of(position + "go wtime 900 btime 900 winc 10 binc 10 movestogo 3\n"),
            script_of(position + (usi ? "go btime 0 wtime 0 byoyomi 10\ngameover win\n" : "go mate 1\nd\n")),
            script_of("setoption name MultiPV value 3\nsetoption name Threads value 2\ngo ponder nodes 9\n"),
            script_of("setoption name Level value 2\nsetoption name EvalFile value material\ngo infinite\n")};
}

std::vector<Bytes> hub_scripts(const Rules& rules) {
    const auto game = random_game(rules, 3, 12);
    const std::string position =
        "set-param name=variant value=" + std::string(rules.info().protocol_variant) +
        "\npos pos=" + game->rewound()->position_text(Notation::protocol) + " moves=\"" + moves_of(*game) +
        "\"\n";
    return {script_of("hub\ninit\nping\nnew-game\n" + position + "level depth=2\ngo think\nquit\n"),
            script_of(position + "level time=1.5 inc=0.1 moves=9\ngo ponder\n"),
            script_of("set-param name=level value=2\nlevel move-time=0.01\nlevel nodes=9\ngo analyze\n")};
}

template <Protocol Spoken>
std::vector<Bytes> scripts() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        if (game->info().protocol != Spoken) continue;
        if (Spoken == Protocol::uci && game->info().family != "chess") continue;  // No option selects it.
        const auto more = Spoken == Protocol::hub ? hub_scripts(*game) : universal_scripts(*game);
        seeds.insert(seeds.end(), more.begin(), more.end());
    }
    return seeds;
}

}  // namespace

std::vector<Target> protocol_targets() {
    return {{"uci", converse<Protocol::uci>, scripts<Protocol::uci>},
            {"usi", converse<Protocol::usi>, scripts<Protocol::usi>},
            {"hub", converse<Protocol::hub>, scripts<Protocol::hub>}};
}

}  // namespace nihilo::fuzz
