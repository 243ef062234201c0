#include "players/outside_player.h"

#include <fmt/core.h>

#include "core/text.h"
#include "players/engine_options.h"
#include "players/outside_game.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

// How long an engine may take, in grace periods.
constexpr double graces_to_start = 6;
constexpr double graces_to_reach_a_depth = 60;
constexpr double nodes_in_a_grace = 10'000;

/// The seconds after which a thinking engine counts as hung. Only the referee enforces a clock exactly.
double thinking_limit(const MoveBudget& budget, Side mover, double grace) {
    if (budget.clocks) {
        const Clock& clock = (*budget.clocks)[index(mover)];
        return static_cast<double>(clock.remaining + clock.byoyomi) / 1000 + grace;
    }
    if (budget.milliseconds != unlimited) return static_cast<double>(budget.milliseconds) / 1000 + grace;
    if (node_limit(budget) != unlimited)
        return grace * (1 + static_cast<double>(node_limit(budget)) / nodes_in_a_grace);
    return grace * graces_to_reach_a_depth;
}

MoveCode replied_move(const Board& board, const std::string& text) {
    if (text == "resign") return MoveCode::none;
    const Result<MoveCode> move = board.parse_move(text, Notation::protocol);
    if (move) return *move;
    // The rules end a game as soon as a declaration would be valid, so one that gets here is not.
    throw Forfeit(Forfeit::Kind::illegal_move, text == "win" ? "illegal move: a false declaration of a win"
                                                             : "illegal move " + quote(text));
}

std::unique_ptr<Dialect> dialect_for(const OutsideEngine& engine, Conversation& conversation) {
    return engine.protocol == Protocol::hub ? hub_dialect(conversation)
                                            : uci_dialect(conversation, engine.protocol);
}

[[noreturn]] void refuse_handshake(const OutsideEngine& engine, const Forfeit& forfeit) {
    throw InputError(fmt::format("{} failed its {} handshake: {}", engine.program.words[0],
                                 protocol_name(engine.protocol), forfeit.what()));
}

class OutsidePlayer final : public Player {
public:
    OutsidePlayer(const Rules& rules, OutsideEngine engine, StopToken stop)
        : rules_(rules), engine_(std::move(engine)), stop_(stop) {
        start();
    }
    ~OutsidePlayer() override {
        if (conversation_) conversation_->quit();
    }

    const Greeting& greeting() const { return greeting_; }

    void begin_game() override {
        if (!conversation_) start();
        try {
            dialect_->begin_game(starting_limit());
        } catch (const Forfeit&) {
            kill();
            throw;
        }
    }

    Choice choose(const Board& board, const MoveBudget& budget) override {
        try {
            Reply reply =
                dialect_->think(board, budget, thinking_limit(budget, board.mover(), engine_.grace_seconds));
            reply.choice.move = replied_move(board, reply.move);
            return reply.choice;
        } catch (const Forfeit& forfeit) {
            kill();
            throw Forfeit(forfeit.kind,
                          fmt::format("{}, in {}", forfeit.what(), board.position_text(Notation::plain)));
        }
    }

    std::int64_t time_margin() const override { return time_margin_; }

    void end_game(Outcome outcome, Side side) override {
        if (conversation_) dialect_->end_game(half_points(outcome, side));
    }

private:
    double starting_limit() const { return engine_.grace_seconds * graces_to_start; }

    void start() {
        conversation_.emplace(engine_, stop_);
        dialect_ = dialect_for(engine_, *conversation_);
        try {
            greeting_ = dialect_->greet(starting_limit());
            const auto rules_file = announce_game(rules_, engine_, *dialect_, greeting_, starting_limit());
            const ChosenOptions options = choose_options(engine_, greeting_.options, rules_.info());
            for (const auto& [name, value] : options.values) dialect_->set_option(name, value);
            time_margin_ = options.lowers_a_reserve ? margin_without_reserve : 0;
            dialect_->get_ready(starting_limit());
        } catch (const Forfeit& forfeit) {
            refuse_handshake(engine_, forfeit);
        } catch (const InputError& error) {
            throw InputError(engine_.program.words[0] + ": " + error.what());
        }
    }

    void kill() {
        dialect_.reset();
        conversation_.reset();
    }

    const Rules& rules_;
    OutsideEngine engine_;
    StopToken stop_;
    Greeting greeting_;
    std::int64_t time_margin_ = 0;
    std::optional<PipedConversation> conversation_;  ///< None after a forfeit.
    std::unique_ptr<Dialect> dialect_;
};

}  // namespace

PlayerFactory outside_players(const Rules& rules, const OutsideEngine& engine, StopToken stop) {
    return [&rules, engine, stop] { return std::make_unique<OutsidePlayer>(rules, engine, stop); };
}

std::string introduce(const Rules& rules, const OutsideEngine& engine, StopToken stop) {
    const Greeting greeting = OutsidePlayer(rules, engine, stop).greeting();
    try {
        check_keys_are_known(rules, engine, greeting, engine.grace_seconds * graces_to_start, stop);
    } catch (const InputError& error) {
        throw InputError(engine.program.words[0] + ": " + error.what());
    }
    return name_of(engine, greeting);
}

Greeting greeting_of(const OutsideEngine& engine, StopToken stop) try {
    PipedConversation conversation(engine, stop);
    Greeting greeting = dialect_for(engine, conversation)->greet(engine.grace_seconds * graces_to_start);
    conversation.quit();
    return greeting;
} catch (const Forfeit& forfeit) {
    refuse_handshake(engine, forfeit);
}

std::string name_of(const OutsideEngine& engine, const Greeting& greeting) {
    if (!engine.name.empty()) return engine.name;
    // The engine's text may be in any encoding, and it ends up in JSON and in records.
    const std::string name = decode_text(Bytes(greeting.name.begin(), greeting.name.end()));
    return name.empty() ? engine.program.words[0] : name;
}

}  // namespace nihilo
