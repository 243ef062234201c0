#include "train/survey.h"

#include <utility>
#include <vector>

#include "train/pool.h"

namespace nihilo {
namespace {

constexpr std::uint64_t enough_to_estimate_from = 500'000;

class Surveyor {
public:
    explicit Surveyor(const TrainSettings& settings) : settings_(settings) {}

    void add(const DataFile& file, const DataFile::Block& block) {
        seen_ += block.positions;
        file.read(block, records_);
        for (std::size_t number = 0; number < records_.size(); ++number) {
            const GameRecord& record = records_[number];
            if (is_held_out(record, settings_.validation_share)) {
                count(Use::held_out) += record.moves.size();
                continue;
            }
            replay_record(file, block, number, record, plies_);
            for (int ply = 0; ply < std::ssize(plies_); ++ply) {
                ++count(use_of(record, ply, plies_[ply].quiet, settings_));
                compare(Score(record.scores[ply]), half_points(record.outcome, plies_[ply].snapshot.mover));
            }
        }
    }

    bool has_enough() const { return seen_ >= enough_to_estimate_from && counts_[Use::trained] > 0; }

    DataSurvey scaled_to(std::uint64_t stored) const {
        DataSurvey survey = counts_;
        survey.stored = stored;
        survey.estimated = seen_ < stored;
        for (std::uint64_t& positions : survey.by_use) {
            if (!survey.estimated) break;
            positions +=
                static_cast<std::uint64_t>(static_cast<double>(stored - seen_) *
                                           static_cast<double>(positions) / static_cast<double>(seen_));
        }
        if (signs_ > 0) survey.agreement = static_cast<double>(right_signs_) / static_cast<double>(signs_);
        return survey;
    }

private:
    std::uint64_t& count(Use use) { return counts_.by_use[static_cast<std::size_t>(use)]; }

    void compare(Score score, int movers_half_points) {
        if (!is_evaluation(score) || score == draw_score || movers_half_points == 1) return;
        ++signs_;
        if ((score > draw_score) == (movers_half_points == 2)) ++right_signs_;
    }

    const TrainSettings& settings_;
    DataSurvey counts_;
    std::uint64_t seen_ = 0;
    std::uint64_t signs_ = 0;
    std::uint64_t right_signs_ = 0;
    std::vector<GameRecord> records_;
    std::vector<ReplayedPly> plies_;
};

}  // namespace

DataSurvey survey_data(std::span<const WeightedData> data, const TrainSettings& settings, StopToken stop) {
    check_settings(settings);
    std::vector<std::pair<const DataFile*, const DataFile::Block*>> blocks;
    std::uint64_t stored = 0;
    for_each_block(data, settings, [&](const WeightedData& item, const DataFile::Block& block) {
        blocks.emplace_back(item.file, &block);
        stored += block.positions;
    });
    Random(0).shuffle(blocks);

    Surveyor surveyor(settings);
    for (const auto& [file, block] : blocks) {
        if (surveyor.has_enough()) break;
        stop.check();
        surveyor.add(*file, *block);
    }
    return surveyor.scaled_to(stored);
}

}  // namespace nihilo
