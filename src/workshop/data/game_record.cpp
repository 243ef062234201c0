#include "data/game_record.h"

namespace nihilo {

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

}  // namespace nihilo
