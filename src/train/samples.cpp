#include "train/samples.h"

#include <fmt/core.h>

#include "system/errors.h"

namespace nihilo {

void SampleBlock::clear() {
    end_ = 0;
    starts_.clear();
}

void SampleBlock::add(const Snapshot& position, float target, Outcome outcome) {
    constexpr std::size_t longest = Sample::header_words + max_placements;
    if (words_.size() < end_ + longest) words_.resize(words_.size() + words_.size() / 8 + longest);
    const Sample::Header header{
        .target = static_cast<std::uint16_t>(target * Sample::certain),
        .half_points = static_cast<std::uint8_t>(half_points(outcome, position.mover)),
        .placements = static_cast<std::uint8_t>(position.placements.size()),
        .pieces = position.pieces,
        .mover = position.mover,
        .anchors = position.anchors,
    };
    std::memcpy(&words_[end_], &header, sizeof header);
    // A copy of fixed size is a few instructions. The next position overwrites the excess.
    std::memcpy(&words_[end_ + Sample::header_words], position.placements.begin(),
                max_placements * sizeof(Placement));
    starts_.push_back(end_);
    end_ += Sample::header_words + header.placements;
}

BlockReplayer::BlockReplayer(const TrainSettings& settings, Split split)
    : settings_(settings), split_(split), targets_(settings) {}

void BlockReplayer::replay(const DataFile& file, const DataFile::Block& block, SampleBlock& samples) {
    samples.clear();
    file.read(block, records_);
    for (std::size_t number = 0; number < records_.size(); ++number) {
        const GameRecord& record = records_[number];
        if (is_held_out(record, settings_.validation_share) != (split_ == Split::validation)) continue;
        const ByteSpan start(record.start.begin(), record.start.end());
        if (const Problem problem = file.rules().replay(start, record.moves, plies_)) {
            throw InputError(fmt::format("{}: offset {}: record {} of the block: {}", file.path().string(),
                                         block.offset, number + 1, problem->message));
        }
        targets_.of_game(record, plies_, values_);
        for (std::size_t ply = 0; ply < plies_.size(); ++ply) {
            if (values_[ply] != Targets::none)
                samples.add(plies_[ply].snapshot, values_[ply], record.outcome);
        }
    }
}

}  // namespace nihilo
