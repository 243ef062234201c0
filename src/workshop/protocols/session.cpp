#include "protocols/session.h"

#include <fmt/format.h>

#include "system/errors.h"
#include "system/machine.h"

namespace nihilo {

Session::Session(const Rules& rules, EngineSetup setup)
    : setup_(std::move(setup)),
      board_(rules.start()),
      evaluation_(setup_.find_net(setup_.net, rules)),
      random_(setup_.seed) {}

Engine& Session::engine() {
    if (!engine_) allocate(table_megabytes_, setup_.threads);
    return *engine_;
}

void Session::allocate(std::int64_t megabytes, int threads) {
    // The old table goes first, so that the two need not fit together. After a failure `engine` remakes it.
    engine_.reset();
    try {
        engine_.emplace(rules(), evaluation_, static_cast<std::size_t>(megabytes) << 20, threads);
    } catch (const std::bad_alloc&) {
        throw InputError(fmt::format("no memory for a table of {} MB and {} threads", megabytes, threads));
    }
    table_megabytes_ = megabytes;
    setup_.threads = threads;
}

void Session::set_game(const Rules& rules) {
    if (&rules == &board_->rules()) return;
    evaluation_ = setup_.find_net(setup_.net, rules);
    board_ = rules.start();
    engine_.reset();
}

void Session::set_position(std::optional<std::string_view> position,
                           std::span<const std::string_view> moves) {
    std::unique_ptr<Board> board =
        position ? require(rules().parse(*position, Notation::protocol)) : rules().start();
    for (const std::string_view text : moves) {
        const Result<MoveCode> move = board->parse_move(text, Notation::protocol);
        if (move && board->play(*move)) continue;
        throw InputError(fmt::format("move {}: {}", board->moves().size() + 1, move.error().message));
    }
    board_ = std::move(board);
}

void Session::set_net(const std::string& net) {
    evaluation_ = setup_.find_net(net, rules());
    setup_.net = net;
    if (engine_) engine_->set_evaluation(evaluation_);
}

void Session::set_table_megabytes(std::int64_t megabytes) {
    const auto most = static_cast<std::int64_t>(memory_limit() >> 20) * 3 / 4;
    if (megabytes > most) {
        throw InputError(fmt::format("{} MB is more than this machine can spare, {} MB", megabytes, most));
    }
    if (megabytes != table_megabytes_) allocate(megabytes, setup_.threads);
}

void Session::set_threads(int threads) {
    if (threads != setup_.threads) allocate(table_megabytes_, threads);
}

void Session::set_seed(std::uint64_t seed) {
    setup_.seed = seed;
    random_ = Random(seed);
}

void Session::forget_searches() {
    if (engine_) engine_->clear();
}

const Variation& Session::choose(const SearchResult& result) {
    return choose_for_level(result, setup_.level, random_);
}

const Rules* find_variant(Protocol protocol, std::string_view variant) {
    for (const Rules* game : all_games()) {
        if (game->info().protocol == protocol && game->info().protocol_variant == variant) return game;
    }
    return nullptr;
}

}  // namespace nihilo
