#include "data/game_record.h"

namespace nihilo {

const ReadingReport& DataFile::report() const {
    static const ReadingReport nothing_left_out;
    return nothing_left_out;
}

std::uint64_t DataFile::record_count() const {
    std::uint64_t count = 0;
    for (const Block& block : blocks()) count += block.records;
    return count;
}

std::uint64_t DataFile::position_count() const {
    std::uint64_t count = 0;
    for (const Block& block : blocks()) count += block.positions;
    return count;
}

bool identical_files(const Path& one, const Path& other, StopToken stop) {
    constexpr std::uint64_t step = 256 * 1024;
    const InputFile first(one);
    const InputFile second(other);
    if (first.size() != second.size()) return false;
    for (std::uint64_t offset = 0; offset < first.size(); offset += step) {
        stop.check();
        if (first.read(offset, step) != second.read(offset, step)) return false;
    }
    return true;
}

}  // namespace nihilo
