#include "train/samples.h"

#include <fmt/core.h>

#include <algorithm>

#include "system/errors.h"
#include "train/digest.h"

namespace nihilo {

void SampleBlock::clear() {
    end_ = 0;
    starts_.clear();
}

void SampleBlock::add(const Snapshot& position, float target, Outcome outcome, bool attacks) {
    const int facts = attacks ? position.attack_facts[0].size() + position.attack_facts[1].size() : 0;
    const std::size_t length = Sample::header_words + position.piece_squares.size() + facts;
    if (words_.size() < end_ + length) words_.resize(words_.size() + words_.size() / 8 + length);
    const Sample::Header header{
        .target = static_cast<std::uint16_t>(target * Sample::certain),
        .half_points = static_cast<std::uint8_t>(half_points(outcome, position.mover)),
        .piece_squares = static_cast<std::uint8_t>(position.piece_squares.size() + facts),
        .pieces = position.pieces,
        .mover = position.mover,
        .king_squares = position.king_squares,
    };
    std::memcpy(&words_[end_], &header, sizeof header);
    PieceSquare* next =
        std::ranges::copy(position.piece_squares, words_.data() + end_ + Sample::header_words).out;
    if (attacks) {
        for (const AttackFacts& own : position.attack_facts) next = std::ranges::copy(own, next).out;
    }
    starts_.push_back(end_);
    end_ += Sample::header_words + header.piece_squares;
}

SampleBlock SampleBlock::trimmed() const {
    SampleBlock copy;
    copy.words_.assign(words_.begin(), words_.begin() + end_);
    copy.end_ = end_;
    copy.starts_ = starts_;
    return copy;
}

void replay_record(const DataFile& file, const DataFile::Block& block, std::size_t number,
                   const GameRecord& record, std::vector<ReplayedPly>& plies, bool attacks) {
    const ByteSpan start(record.start.begin(), record.start.end());
    if (const Problem problem = file.rules().replay(start, record.moves, plies, attacks)) {
        throw InputError(fmt::format("{}: offset {}: record {} of the block: {}", file.path().string(),
                                     block.offset, number + 1, problem->message));
    }
}

BlockReplayer::BlockReplayer(const TrainSettings& settings, Split split, bool attacks)
    : settings_(settings), split_(split), attacks_(attacks), settings_digest_(samples_digest(settings)) {}

std::uint64_t BlockReplayer::digest(const WeightedData& data) const {
    Digest digest;
    digest.add_all(data.file->rules().info().name);
    digest.add_all(std::array{settings_digest_});
    digest.add_all(std::array{static_cast<int>(split_), int{attacks_}, data.score_scale});
    for (const GameRecord& record : records_) {
        digest.add_all(std::array{static_cast<int>(record.outcome), static_cast<int>(record.lone)});
        digest.add_all(record.start);
        digest.add_all(record.moves);
        digest.add_all(record.scores);
    }
    return digest.value();
}

void BlockReplayer::update(const WeightedData& data, const DataFile::Block& block, ReplayedBlock& replayed) {
    const DataFile& file = *data.file;
    file.read(block, records_);
    const std::uint64_t wanted = digest(data);
    if (replayed.digest == wanted) return;
    const Targets& targets =
        targets_.try_emplace(data.score_scale, settings_, data.score_scale).first->second;
    samples_.clear();
    for (std::size_t number = 0; number < records_.size(); ++number) {
        const GameRecord& record = records_[number];
        if (is_held_out(record, settings_.validation_share) != (split_ == Split::validation)) continue;
        replay_record(file, block, number, record, plies_, attacks_);
        targets.of_game(record, plies_, values_);
        for (std::size_t ply = 0; ply < plies_.size(); ++ply) {
            if (values_[ply] != Targets::none)
                samples_.add(plies_[ply].snapshot, values_[ply], record.outcome, attacks_);
        }
    }
    replayed = {samples_.trimmed(), wanted};
}

}  // namespace nihilo
