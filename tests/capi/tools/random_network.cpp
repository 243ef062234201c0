// Writes a network with seeded random weights to standard output, for the checks of other platforms.
//
//     random_network GAME ARCHITECTURE [SEED] > FILE
#include <iostream>

#include "capi/engines.h"

int main(int argc, char** argv) try {
    if (argc != 3 && argc != 4)
        throw std::runtime_error("usage: random_network GAME ARCHITECTURE [SEED] > FILE");
    const std::uint64_t seed = argc == 4 ? std::stoull(argv[3]) : 0;
    for (const std::uint8_t byte : nihilo::random_network_file(argv[1], argv[2], seed)) {
        std::cout.put(static_cast<char>(byte));
    }
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
