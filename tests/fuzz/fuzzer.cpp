// libFuzzer's entry points. NIHILO_FUZZ_TARGET names the parser; without it, they are listed. The seeds are
// written to the folder NIHILO_FUZZ_CORPUS.
#include <cstdio>
#include <cstdlib>

#include "fuzz/targets.h"
#include "system/files.h"

namespace {

nihilo::fuzz::Target chosen_target;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const char* name = std::getenv("NIHILO_FUZZ_TARGET");
    for (const nihilo::fuzz::Target& target : nihilo::fuzz::all_targets()) {
        if (name == nullptr) std::puts(target.name.c_str());
        if (name != nullptr && target.name == name) chosen_target = target;
    }
    if (name == nullptr) std::exit(0);
    nihilo::fuzz::insist(chosen_target.parse != nullptr, "NIHILO_FUZZ_TARGET names a target");

    if (const char* corpus = std::getenv("NIHILO_FUZZ_CORPUS")) {
        int number = 0;
        for (const nihilo::Bytes& seed : chosen_target.seeds())
            nihilo::write_file(nihilo::Path(corpus) / ("seed-" + std::to_string(++number)), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen_target.accepts({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
