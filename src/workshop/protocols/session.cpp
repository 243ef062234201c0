#include "protocols/session.h"

#include <fmt/format.h>

#include <new>

#include "system/errors.h"
#include "system/machine.h"

namespace nihilo {
namespace {

/// More than a thread's history tables and accumulators take, with any network.
constexpr std::int64_t megabytes_per_thread = 8;

std::int64_t spare_megabytes() {
    return static_cast<std::int64_t>(memory_limit() >> 20) * 3 / 4;
}

/// The search is compiled without exceptions, so an engine that ran out of memory half made would never give
/// its half back. This asks first.
bool can_allocate(std::int64_t megabytes) {
    void* block = ::operator new(static_cast<std::size_t>(megabytes) << 20, std::nothrow);
    const bool granted = block != nullptr;
    ::operator delete(block);
    return granted;
}

}  // namespace

Session::Session(const Rules& rules, EngineSetup setup)
    : setup_(std::move(setup)),
      board_(rules.start()),
      evaluation_(setup_.find_net(setup_.net, rules)),
      parameters_(setup_.tuning.parameters_for(rules)),
      random_(setup_.seed) {}

Engine& Session::engine() {
    if (!engine_) allocate(table_megabytes_, setup_.threads);
    engine_->set_parameters(parameters_);
    return *engine_;
}

void Session::get_ready() {
    engine();
    scale();
}

void Session::allocate(std::int64_t megabytes, int threads) {
    // The old engine stays until the new one is made, unless the two cannot fit together. Then a failure
    // costs its table's contents, and `engine` makes it again.
    const int running = std::min(threads, setup_.cores);
    const std::int64_t needed = megabytes + running * megabytes_per_thread;
    if (table_megabytes_ + megabytes > spare_megabytes() || !can_allocate(needed)) engine_.reset();
    if (!can_allocate(needed))
        throw InputError(fmt::format("no memory for a table of {} MB and the search's threads", megabytes));
    engine_ =
        std::make_unique<Engine>(rules(), evaluation_, static_cast<std::size_t>(megabytes) << 20, running);
    table_megabytes_ = megabytes;
    setup_.threads = threads;
}

void Session::set_game(const Rules& rules) {
    if (&rules == &board_->rules()) return;
    const SearchParameters parameters = setup_.tuning.parameters_for(rules);
    evaluation_ = setup_.find_net(setup_.net, rules);
    scale_.reset();
    parameters_ = parameters;
    board_ = rules.start();
    engine_.reset();
    has_position_ = position_text_ && !read_position();
}

void Session::require_position() const {
    if (!has_position_) throw InputError("there is no position, since the last one was refused");
}

void Session::set_position(std::optional<std::string_view> position,
                           std::span<const std::string_view> moves) {
    position_text_ = PositionText{std::optional<std::string>(position), {moves.begin(), moves.end()}};
    has_position_ = false;
    require(read_position());
    has_position_ = true;
}

Problem Session::read_position() {
    const auto& [start, moves] = *position_text_;
    Result<std::unique_ptr<Board>> board =
        start ? rules().parse(*start, Notation::protocol) : rules().start();
    if (!board) return board.error();
    for (const std::string& text : moves) {
        const Result<MoveCode> move = (*board)->parse_move(text, Notation::protocol);
        if (move && (*board)->play(*move)) continue;
        return Error{fmt::format("move {}: {}", (*board)->moves().size() + 1, move.error().message)};
    }
    board_ = std::move(*board);
    return std::nullopt;
}

void Session::forget_position() {
    position_text_.reset();
    has_position_ = false;
}

void Session::set_net(const std::string& net) {
    evaluation_ = setup_.find_net(net, rules());
    scale_.reset();
    setup_.net = net;
    if (engine_) engine_->set_evaluation(evaluation_);
}

void Session::set_table_megabytes(std::int64_t megabytes) {
    if (const std::int64_t most = spare_megabytes(); megabytes > most)
        throw InputError(fmt::format("{} MB is more than this machine can spare, {} MB", megabytes, most));
    if (megabytes != table_megabytes_) allocate(megabytes, setup_.threads);
}

void Session::set_threads(int threads) {
    if (threads != setup_.threads) allocate(table_megabytes_, threads);
}

void Session::set_parameter(const ParameterInfo& parameter, int value) {
    setup_.tuning.values[std::string(parameter.name)] = value;
    parameter.set(parameters_, value);
}

void Session::set_seed(std::uint64_t seed) {
    setup_.seed = seed;
    random_ = Random(seed);
}

void Session::forget_searches() {
    if (engine_) engine_->clear();
}

Strength Session::strength() const {
    if (plays_at_rating) return strength_for_rating(rules().info(), rating);
    return std::min(strength_of_level(setup_.level), most_strength);
}

const ScoreScale& Session::scale() {
    if (!scale_) scale_.emplace(rules(), evaluation_);
    return *scale_;
}

const Rules* find_variant(Protocol protocol, std::string_view variant) {
    for (const Rules* game : all_games()) {
        if (game->info().protocol == protocol && game->info().protocol_variant == variant) return game;
    }
    return nullptr;
}

}  // namespace nihilo
