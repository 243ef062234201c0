#include "dataset.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "cli/train.h"
#include "run/recipe.h"
#include "system/errors.h"
#include "train/pool.h"

namespace nihilo::python {
namespace {

/// Thousands of games, in about 50 MB.
constexpr std::size_t shuffled_together = 1 << 19;

GameTuple game_of(const Rules& rules, const GameRecord& record) {
    const std::unique_ptr<Board> board = require(rules.unpack({record.start.begin(), record.start.end()}));
    std::string start = board->position_text(Notation::plain);
    std::vector<std::string> moves;
    for (const MoveCode move : record.moves) {
        std::string text = board->move_text(move, Notation::plain);
        if (!board->play(move)) break;  // A lone position need not have a move.
        moves.push_back(std::move(text));
    }
    std::vector<std::optional<int>> scores;
    scores.reserve(record.scores.size());
    for (const int score : record.scores)
        scores.push_back(Score(score) == no_score ? std::nullopt : std::optional(score));
    return {std::move(start), std::move(moves), std::move(scores), half_points(record.outcome, Side::first),
            record.lone};
}

}  // namespace

Encoder::Encoder(const Rules& rules, const Architecture& architecture)
    : rules_(rules),
      map_(require(rules.feature_map(architecture.features), "arch")),
      output_buckets_(architecture.output_buckets) {}

void Encoder::append_inputs(std::span<const PieceSquare> piece_squares, KingSquares king_squares, Side mover,
                            std::vector<std::int32_t>& inputs) const {
    for (const Side side : {mover, opponent(mover)}) {
        const FeatureMap::Perspective perspective = map_.perspective(side, king_squares[index(side)]);
        std::size_t next = inputs.size();
        inputs.resize(next + max_active(), -1);
        for (const PieceSquare piece_square : piece_squares) {
            const int input = map_.input(perspective, piece_square);
            if (input != FeatureMap::unused) inputs.at(next++) = input;
        }
    }
}

Dataset::Dataset(const Arguments& arguments) : files_(arguments, arguments.monitor()) {
    Recipe recipe = load_recipe(rules(), arguments.text("--recipe", "default"), arguments.list("--set"));
    settings_ = training_settings(arguments, recipe.knobs, files_);
    for_each_block(files_.weighted(), settings_, [&](const WeightedData& data, const DataFile::Block& block) {
        blocks_.push_back({&data, &block});
    });
}

std::uint64_t Dataset::position_count() const {
    std::uint64_t count = 0;
    for (const Source& source : blocks_) count += source.block->positions;
    return count;
}

std::vector<GameTuple> Dataset::games_of(std::size_t block) const {
    const Source& source = blocks_.at(block);
    const DataFile& file = *source.data->file;
    std::vector<GameRecord> records;
    file.read(*source.block, records);
    std::vector<GameTuple> games;
    std::vector<ReplayedPly> plies;
    for (std::size_t number = 0; number < records.size(); ++number) {
        replay_record(file, *source.block, number, records[number], plies);  // It says where a fault is.
        games.push_back(game_of(file.rules(), records[number]));
    }
    return games;
}

Pass::Pass(std::shared_ptr<const Dataset> dataset, Encoder encoder, std::optional<Split> split,
           std::optional<std::uint64_t> seed)
    : dataset_(std::move(dataset)),
      encoder_(std::move(encoder)),
      split_(split),
      random_(seed),
      unread_(dataset_->blocks().rbegin(), dataset_->blocks().rend()) {
    if (random_) random_->shuffle(unread_);
}

Batch Pass::next(std::size_t size, StopToken stop) {
    Batch batch;
    while (batch.targets.size() < size && !(waiting_.empty() && unread_.empty())) {
        if (waiting_.empty()) refill(stop);
        const std::size_t count = std::min(size - batch.targets.size(), waiting_.size());
        if (batch.inputs.empty()) batch.inputs.reserve(count * 2 * encoder_.max_active());
        for (std::size_t i = 0; i < count; ++i) {
            append(waiting_.back(), batch);
            waiting_.pop_back();
        }
    }
    return batch;
}

void Pass::refill(StopToken stop) {
    pool_.clear();
    scores_.clear();
    while (!unread_.empty() && pool_.size() < (random_ ? shuffled_together : 1)) {
        stop.check();
        add_block(unread_.back());
        unread_.pop_back();
    }
    waiting_.resize(pool_.size());
    std::iota(waiting_.rbegin(), waiting_.rend(), 0);
    if (random_) random_->shuffle(waiting_);
}

void Pass::add_block(const Dataset::Source& source) {
    const TrainSettings& settings = dataset_->settings();
    const int scale = source.data->score_scale;
    const Targets& targets = targets_.try_emplace(scale, settings, scale).first->second;
    std::vector<GameRecord> records;
    std::vector<ReplayedPly> plies;
    std::vector<float> values;
    source.data->file->read(*source.block, records);
    for (std::size_t number = 0; number < records.size(); ++number) {
        const GameRecord& record = records[number];
        if (split_ && is_held_out(record, settings.validation_share) != (split_ == Split::validation))
            continue;
        replay_record(*source.data->file, *source.block, number, record, plies, encoder_.has_attack_inputs());
        targets.of_game(record, plies, values);
        for (std::size_t ply = 0; ply < plies.size(); ++ply) {
            if (values[ply] == Targets::none) continue;
            pool_.add(plies[ply].snapshot, values[ply], record.outcome, encoder_.has_attack_inputs());
            scores_.emplace_back(record.scores[ply]);
        }
    }
}

void Pass::append(std::uint32_t number, Batch& batch) const {
    const Sample sample = pool_[number];
    const Sample::Header header = sample.header();
    encoder_.append_inputs(sample.piece_squares(), header.king_squares, header.mover, batch.inputs);
    batch.buckets.push_back(encoder_.output_bucket(header.pieces));
    batch.movers.push_back(static_cast<std::uint8_t>(header.mover));
    batch.targets.push_back(sample.target(static_cast<float>(outcome_weight_at(dataset_->settings(), 0))));
    batch.scores.push_back(scores_[number] == no_score ? std::numeric_limits<float>::quiet_NaN()
                                                       : static_cast<float>(scores_[number].value));
    batch.results.push_back(static_cast<float>(header.half_points) / 2);
}

}  // namespace nihilo::python
