#include "data/overlap.h"

#include <algorithm>

namespace nihilo {
namespace {

class RecordCursor {
public:
    explicit RecordCursor(const DataFile& file) : file_(file) {}

    /// Valid until the next call. Null at the end.
    const GameRecord* next() {
        while (record_ == records_.size()) {
            if (block_ == file_.blocks().size()) return nullptr;
            file_.read(file_.blocks()[block_++], records_);
            record_ = 0;
        }
        return &records_[record_++];
    }

private:
    const DataFile& file_;
    std::vector<GameRecord> records_;
    std::size_t block_ = 0;
    std::size_t record_ = 0;
};

}  // namespace

bool same_record(const GameRecord& one, const GameRecord& other) {
    return one.scores == other.scores && one.moves == other.moves && one.outcome == other.outcome &&
           one.lone == other.lone && std::ranges::equal(one.start, other.start);
}

std::optional<GameRecord> first_record(const DataFile& file) {
    RecordCursor cursor(file);
    const GameRecord* record = cursor.next();
    return record == nullptr ? std::nullopt : std::optional(*record);
}

bool begins_with(const DataFile& whole, const DataFile& part, StopToken stop) {
    if (whole.record_count() < part.record_count()) return false;
    RecordCursor in_whole(whole);
    RecordCursor in_part(part);
    while (const GameRecord* record = in_part.next()) {
        stop.check();
        const GameRecord* counterpart = in_whole.next();
        if (counterpart == nullptr || !same_record(*record, *counterpart)) return false;
    }
    return true;
}

}  // namespace nihilo
