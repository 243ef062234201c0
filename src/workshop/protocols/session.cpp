#include "protocols/session.h"

#include <fmt/format.h>

#include <new>
#include <utility>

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
      first_game_(&rules.info()),
      choice_(rules, setup_.game_is_named),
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

GameChoice& Session::change_choice() {
    is_settled_ = false;
    return choice_;
}

Settlement Session::settle() {
    if (std::exchange(is_settled_, true)) return {};
    Settlement settlement;
    try {
        const Rules& game = *require(choice_.game());
        if (&game != &rules() && choice_.is_by_network())
            settlement.note = fmt::format("the game is now {}, which the network is for", game.info().name);
        if (&game != &rules() || net_waits_) settlement.error = set_game(game);
    } catch (const std::exception& error) {
        game_fault_ = Error{fmt::format("there is no game to play: {}", error.what())};
        return {.error = game_fault_->message};
    }
    game_fault_.reset();
    has_position_ = position_text_ && !read_position();
    return settlement;
}

std::string Session::set_game(const Rules& rules) {
    const SearchParameters parameters = setup_.tuning.parameters_for(rules);
    std::string refusal;
    Evaluation evaluation;
    try {
        evaluation = setup_.find_net(setup_.net, rules);
    } catch (const InputError& error) {
        evaluation = setup_.find_net("default", rules);
        refusal = fmt::format("{}. The default network plays it instead", error.what());
    }
    engine_.reset();
    use_evaluation(std::move(evaluation));
    parameters_ = parameters;
    board_ = rules.start();
    return refusal;
}

std::string Session::move_text(const Board& board, MoveCode move) const {
    const MoveShape shape = choice_.chess960 ? board.shape(move) : MoveShape{};
    if (shape.castling.empty()) return board.move_text(move, Notation::protocol);
    const Diagram diagram = board.diagram();
    return diagram.cells[shape.path[0]].name + diagram.cells[shape.castling[1]].name;
}

Result<MoveCode> Session::parse_move(const Board& board, std::string_view text) const {
    Result<MoveCode> parsed = board.parse_move(text, Notation::protocol);
    if (!choice_.chess960 || (parsed && move_text(board, *parsed) == text)) return parsed;
    for (const MoveCode move : board.legal_moves()) {
        if (move_text(board, move) == text) return move;
    }
    return parsed;
}

void Session::require_position() const {
    if (game_fault_) throw InputError(game_fault_->message);
    if (!has_position_) throw InputError("there is no position, since the last one was refused");
}

void Session::set_position(std::optional<std::string_view> position,
                           std::span<const std::string_view> moves) {
    if (game_fault_) throw InputError(game_fault_->message);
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
        const Result<MoveCode> move = parse_move(**board, text);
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
    const bool was_waiting = net_waits_;
    try {
        use_evaluation(setup_.find_net(net, rules()));
        if (was_waiting) choice_.follow_network(rules());
    } catch (const InputError&) {
        const Rules* game = game_of_network(net);
        if (!game || game->info().protocol != rules().info().protocol || suits(game->info().label(), rules()))
            throw;
        setup_.find_net(net, *game);  // A damaged file is refused at once.
        change_choice().follow_network(*game);
        net_waits_ = true;
    }
    setup_.net = net;
}

void Session::use_evaluation(Evaluation evaluation) {
    evaluation_ = std::move(evaluation);
    net_waits_ = false;
    scale_.reset();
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
    if (plays_at_rating) return strength_for_rating(*first_game_, rating);
    return std::min(strength_of_level(setup_.level), most_strength);
}

const ScoreScale& Session::scale() {
    if (!scale_) scale_.emplace(rules(), evaluation_);
    return *scale_;
}

}  // namespace nihilo
