// Writes the headers that the tests compile: export_headers GAME ARCH FILE GAME ARCH FILE ...
#include <cstdio>

#include "data/c_header.h"
#include "export/exported_networks.h"
#include "system/files.h"

int main(int argc, char** argv) try {
    using namespace nihilo;
    for (int i = 1; i + 2 < argc; i += 3) {
        const Rules& rules = exported_game(argv[i]);
        write_file(argv[i + 2], require(c_header(exported_network(rules, argv[i + 1]), rules)));
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
