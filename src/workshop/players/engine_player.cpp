#include "players/engine_player.h"

#include <algorithm>

#include "system/machine.h"

namespace nihilo {
namespace {

std::size_t table_bytes_for(const MoveBudget& budget) {
    constexpr std::int64_t plenty = 1 << 20;
    std::int64_t nodes = std::min({budget.soft_nodes, budget.hard_nodes, plenty});
    nodes = std::min(nodes, std::int64_t{16} << std::min(budget.depth, 20));
    nodes = std::min(nodes, std::min(budget.milliseconds, plenty) * 2000);
    return std::clamp<std::int64_t>(nodes * 64, 32 << 10, 32 << 20);
}

class EnginePlayer final : public Player, private Observer {
public:
    EnginePlayer(const Rules& rules, const Evaluation& evaluation, std::size_t table_bytes, StopToken stop,
                 PlayerPool* pool)
        : engine_(pool ? pool->take(rules, evaluation, table_bytes) : Engine(rules, evaluation, table_bytes)),
          table_bytes_(table_bytes),
          pool_(pool),
          stop_(stop) {}
    EnginePlayer(const EnginePlayer&) = delete;
    EnginePlayer& operator=(const EnginePlayer&) = delete;
    ~EnginePlayer() override {
        if (pool_) pool_->give_back(std::move(engine_), table_bytes_);
    }

    void begin_game() override { engine_.clear(); }

    Choice choose(const Board& board, const MoveBudget& budget) override {
        constexpr std::int64_t overhead_milliseconds = 5;
        engine_.set_parameters(budget.parameters ? *budget.parameters : engine_.rules().search_parameters());
        Limits limits{
            .depth = budget.depth, .soft_nodes = budget.soft_nodes, .hard_nodes = budget.hard_nodes};
        if (budget.clocks)
            allot_time(limits, (*budget.clocks)[index(board.mover())], overhead_milliseconds,
                       engine_.parameters());
        limits.hard_milliseconds = std::min(limits.hard_milliseconds, budget.milliseconds);
        nodes_per_millisecond_ = budget.nodes_per_millisecond;
        if (nodes_per_millisecond_ > 0) limits.hard_nodes = limits.hard_milliseconds * nodes_per_millisecond_;
        // Byoyomi cannot be saved up, so the search uses nearly all of it on every move.
        in_byoyomi_ = budget.clocks && (*budget.clocks)[index(board.mover())].byoyomi > 0;
        timed_ = limits.hard_milliseconds != unlimited;
        if (timed_) stopwatch_ = {};
        const SearchResult& result = engine_.search(board, limits, this);
        stop_.check();
        if (result.variations.empty()) return {};
        return {result.best_move(), result.variations[0].score, result.variations[0].depth, result.nodes};
    }

    std::int64_t time_margin() const override { return in_byoyomi_ ? margin_without_reserve : 0; }

private:
    void poll() override {
        if (stop_.requested()) engine_.stop();
    }
    std::int64_t elapsed_milliseconds() override {
        if (nodes_per_millisecond_ > 0) return engine_.nodes() / nodes_per_millisecond_;
        return timed_ ? static_cast<std::int64_t>(stopwatch_.seconds() * 1000) : 0;
    }

    Engine engine_;
    std::size_t table_bytes_;
    std::int64_t nodes_per_millisecond_ = 0;
    PlayerPool* pool_;
    StopToken stop_;
    Stopwatch stopwatch_;
    bool timed_ = false;
    bool in_byoyomi_ = false;
};

}  // namespace

Engine PlayerPool::take(const Rules& rules, const Evaluation& evaluation, std::size_t table_bytes) {
    std::optional<Idle> found;
    const auto fits = [&](const Idle& idle) {
        return &idle.engine.rules() == &rules && idle.table_bytes == table_bytes;
    };
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
        // If none fits, the oldest makes way. So there are never more engines than have played at once.
        auto place = std::ranges::find_if(idle_, fits);
        if (place == idle_.end()) place = idle_.begin();
        found = std::move(*place);
        idle_.erase(place);
    }
    if (!found || !fits(*found)) return {rules, evaluation, table_bytes};
    found->engine.set_evaluation(evaluation);
    return std::move(found->engine);
}

void PlayerPool::give_back(Engine engine, std::size_t table_bytes) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back({std::move(engine), table_bytes});
}

PlayerFactory engine_players(const Rules& rules, const Evaluation& evaluation, const MoveBudget& typical,
                             StopToken stop, PlayerPool* pool) {
    return [&rules, evaluation, stop, pool, table_bytes = table_bytes_for(typical)] {
        return std::make_unique<EnginePlayer>(rules, evaluation, table_bytes, stop, pool);
    };
}

}  // namespace nihilo
