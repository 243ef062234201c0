#include "data/conversion.h"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "data/game_text.h"
#include "data/games_file.h"
#include "system/errors.h"
#include "system/progress.h"

namespace nihilo {
namespace {

/// Writes records in any data format, and counts them.
class RecordSink {
public:
    RecordSink(const DataFile& source, const Path& path, const Format& format)
        : rules_(source.rules()), format_(format) {
        if (format.encode == nullptr) {
            own_.emplace(path, rules_, source.origin(), source.seed());
        } else {
            foreign_.emplace(path);
        }
    }

    Problem add(const GameRecord& record) {
        counts.games += record.lone ? 0 : 1;
        counts.positions += record.moves.size();
        if (own_) {
            own_->add(record);
            return std::nullopt;
        }
        if (pending_.size() >= flush_bytes) flush();
        if (format_.is_game_text() && std::exchange(has_records_, true)) {
            const std::string_view separator = game_separator(rules_);
            pending_.insert(pending_.end(), separator.begin(), separator.end());
        }
        return format_.encode(rules_, format_.needs_scores ? with_every_score(record) : record, pending_);
    }

    void finish() {
        flush();
        if (own_) own_->finish();
        if (foreign_) foreign_->commit();
    }

    ConvertedData counts;

private:
    static constexpr std::size_t flush_bytes = 1 << 20;

    const GameRecord& with_every_score(const GameRecord& record) {
        scored_ = record;
        for (std::int16_t& score : scored_.scores) {
            if (Score(score) != no_score) continue;
            score = 0;
            ++counts.unscored;
        }
        return scored_;
    }

    void flush() {
        if (foreign_) foreign_->write(pending_);
        pending_.clear();
    }

    const Rules& rules_;
    const Format& format_;
    std::optional<GamesWriter> own_;
    std::optional<OutputFile> foreign_;
    Bytes pending_;
    GameRecord scored_;
    bool has_records_ = false;
};

Problem add_positions(const Rules& rules, const GameRecord& record, std::span<const ReplayedPly> plies,
                      Keep keep, RecordSink& sink) {
    const auto kept = [&](std::size_t ply) {
        return keep == Keep::all || (plies[ply].quiet && is_evaluation(Score(record.scores[ply])));
    };
    if (record.lone) return kept(0) ? sink.add(record) : std::nullopt;

    const std::unique_ptr<Board> board = require(rules.unpack({record.start.begin(), record.start.end()}));
    GameRecord position{.outcome = record.outcome, .lone = true};
    for (std::size_t ply = 0; ply < plies.size(); ++ply) {
        if (ply > 0 && !board->play(record.moves[ply - 1]))
            throw std::logic_error("a replayed move is illegal");
        if (!kept(ply)) continue;
        position.start = board->pack();
        position.moves.assign(1, record.moves[ply]);
        position.scores.assign(1, record.scores[ply]);
        if (Problem problem = sink.add(position)) return problem;
    }
    return std::nullopt;
}

}  // namespace

void replay_records(const DataFile& file, const std::string& title, const VisitRecord& visit,
                    const Monitor& monitor) {
    Progress progress(monitor, title, static_cast<double>(file.position_count()), "positions");
    std::vector<GameRecord> records;
    std::vector<ReplayedPly> plies;
    std::uint64_t number = 0;
    std::uint64_t positions = 0;
    for (const DataFile::Block& block : file.blocks()) {
        monitor.stop.check();
        file.read(block, records);
        for (const GameRecord& record : records) {
            ++number;
            Problem problem =
                file.rules().replay({record.start.begin(), record.start.end()}, record.moves, plies);
            if (!problem) problem = visit(record, plies);
            if (!problem) continue;
            require(problem, fmt::format("{}: record {}, in the block at offset {}", file.path().string(),
                                         number, block.offset));
        }
        positions += block.positions;
        progress.update(static_cast<double>(positions));
    }
}

ConvertedData convert_data(const DataFile& source, const Path& path, const Format& format, Keep keep,
                           const Monitor& monitor) {
    RecordSink sink(source, path, format);
    const bool whole = format.content == Content::games && keep == Keep::all;
    const auto add = [&](const GameRecord& record, std::span<const ReplayedPly> plies) {
        return whole ? sink.add(record) : add_positions(source.rules(), record, plies, keep, sink);
    };
    replay_records(source, "convert", add, monitor);
    sink.counts.dropped = source.position_count() - sink.counts.positions;
    if (sink.counts.games + sink.counts.positions == 0) {
        throw InputError(
            source.path().string() +
            (sink.counts.dropped == 0
                 ? ": it holds no positions"
                 : fmt::format(": none of its {} positions is quiet and scored", sink.counts.dropped)));
    }
    sink.finish();
    return sink.counts;
}

}  // namespace nihilo
