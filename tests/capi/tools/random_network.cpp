// Writes a network with seeded random weights to standard output, for the checks of other platforms.
//
//     random_network GAME ARCHITECTURE [SEED [RULES]] > FILE
#include <fstream>
#include <iostream>
#include <sstream>

#include "capi/engines.h"
#include "games/definitions/defined_games.h"

int main(int argc, char** argv) try {
    if (argc < 3 || argc > 5)
        throw std::runtime_error("usage: random_network GAME ARCHITECTURE [SEED [RULES]] > FILE");
    const std::uint64_t seed = argc >= 4 ? std::stoull(argv[3]) : 0;
    std::ostringstream text;
    if (argc == 5) text << std::ifstream(argv[4], std::ios::binary).rdbuf();
    const auto rules =
        argc == 5 ? nihilo::compile_game(text.str(), argv[1], argv[4]) : nihilo::own_game(argv[1]);
    if (!rules) throw std::runtime_error(rules.error().message);
    for (const std::uint8_t byte : nihilo::random_network_file(**rules, argv[2], seed)) {
        std::cout.put(static_cast<char>(byte));
    }
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
