#include "analysis/analysis.h"

#include "search/engine.h"
#include "search/score_scale.h"
#include "system/parallel.h"
#include "system/progress.h"

namespace nihilo {
namespace {

/// The end of a longer line rests on too shallow a search to be worth showing.
constexpr int longest_line = 10;

Bytes encode_appraisal(const Appraisal& appraisal) {
    Bytes entry;
    ByteWriter writer(entry);
    for (const int number : {appraisal.score.value, appraisal.chances, appraisal.depth})
        writer.put<std::int32_t>(number);
    writer.put_array(appraisal.line.data(), appraisal.line.size());
    return entry;
}

Appraisal decode_appraisal(ByteSpan entry) {
    ByteReader reader(entry);
    Appraisal appraisal{Score(reader.get<std::int32_t>()), reader.get<std::int32_t>(),
                        reader.get<std::int32_t>()};
    appraisal.line.resize(reader.remaining() / sizeof(MoveCode));
    reader.get_array(appraisal.line.data(), appraisal.line.size());
    return appraisal;
}

/// Room for one search, and no more, since the table is cleared for each.
std::size_t analysis_table_bytes(const Limits& limits) {
    constexpr std::int64_t plenty = 1 << 22;
    const std::int64_t nodes = std::min({limits.hard_nodes, std::min(limits.hard_milliseconds, plenty) * 1000,
                                         std::int64_t{16} << std::min(limits.depth, 18)});
    return std::max<std::int64_t>(nodes * 16, 64 << 10);
}

/// One thread's engine.
class Analyst final : private Observer {
public:
    Analyst(const AnalysisSettings& settings, const std::map<const Rules*, ScoreScale>& scales)
        : settings_(settings), scales_(scales) {}

    /// A game may have gone on past a draw that nobody claimed, so only at its end does the verdict count.
    Appraisal examine(const GameDocument& game, std::size_t ply) {
        const std::unique_ptr<Board> board = game.board_after(ply);
        const ScoreScale& scale = scales_.at(&game.rules());
        if (const Verdict verdict = board->verdict(); verdict.over() && ply == game.moves.size()) {
            const Score score = mate_score * (half_points(verdict.outcome, board->mover()) - 1);
            return {score, scale.expected_result(score)};
        }
        const Variation best = search(*board);
        return {scale.displayed(best.score),
                scale.expected_result(best.score),
                best.depth,
                {best.moves.begin(), best.moves.begin() + std::min(best.moves.size(), longest_line)}};
    }

private:
    Variation search(const Board& board) {
        const Rules& rules = board.rules();
        if (!engine_ || &engine_->rules() != &rules)
            engine_.emplace(rules, settings_.evaluations.at(&rules), analysis_table_bytes(settings_.limits));
        engine_->clear();
        last_whole_ = {};
        clock_ = {};
        const Variation& last = engine_->search(board, settings_.limits, this).variations[0];
        settings_.monitor.stop.check();
        // An iteration that was cut short may have only a bound and part of a line. It counts if it has found
        // a better move.
        return !last_whole_.moves.empty() && last_whole_.moves[0] == last.moves[0] ? last_whole_ : last;
    }

    void poll() override {
        if (settings_.monitor.stop.requested()) engine_->stop();
    }
    std::int64_t elapsed_milliseconds() override {
        return static_cast<std::int64_t>(clock_.seconds() * 1000);
    }
    void report(const SearchResult& so_far) override { last_whole_ = so_far.variations[0]; }

    const AnalysisSettings& settings_;
    const std::map<const Rules*, ScoreScale>& scales_;
    std::optional<Engine> engine_;
    Variation last_whole_;
    WorkClock clock_;
};

}  // namespace

Analysis::Analysis(std::span<const GameDocument> games, Journal& journal) : games_(games), journal_(journal) {
    for (const GameDocument& game : games)
        first_positions_.push_back(first_positions_.back() +
                                   (game.is_readable() ? game.moves.size() + 1 : 0));
    journal_.read([&](ByteSpan entry) { appraisals_.push_back(decode_appraisal(entry)); });
}

void Analysis::run(const AnalysisSettings& settings) {
    std::map<const Rules*, ScoreScale> scales;
    for (const auto& [rules, evaluation] : settings.evaluations)
        scales.try_emplace(rules, *rules, evaluation);

    const std::size_t first = appraisals_.size();
    const auto make_worker = [&] {
        return [&, analyst = std::make_shared<Analyst>(settings, scales)](std::uint64_t i) {
            settings.monitor.stop.check();
            const auto begun = std::ranges::upper_bound(first_positions_, first + i) - 1;
            return analyst->examine(games_[begun - first_positions_.begin()], first + i - *begun);
        };
    };
    Progress progress(settings.monitor, "analysis", static_cast<double>(first_positions_.back()), "positions",
                      static_cast<double>(first));
    map_in_order(first_positions_.back() - first, settings.threads, make_worker, [&](Appraisal appraisal) {
        journal_.append(encode_appraisal(appraisal));
        appraisals_.push_back(std::move(appraisal));
        progress.update(static_cast<double>(appraisals_.size()));
        return true;
    });
}

std::span<const Appraisal> Analysis::appraisals(std::size_t game) const {
    if (appraisals_.size() < first_positions_[game + 1]) return {};
    return std::span(appraisals_)
        .subspan(first_positions_[game], first_positions_[game + 1] - first_positions_[game]);
}

}  // namespace nihilo
