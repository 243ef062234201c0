// Writes a network with seeded random weights to standard output, for the checks of other platforms.
//
//     random_network GAME ARCHITECTURE > FILE
#include <iostream>

#include "capi/engines.h"

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: random_network GAME ARCHITECTURE > FILE");
    for (const std::uint8_t byte : nihilo::random_network_file(argv[1], argv[2])) {
        std::cout.put(static_cast<char>(byte));
    }
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
