// The Universal Chess Interface.
#include "protocols/universal.h"
#include "system/errors.h"

namespace nihilo {
namespace {

class Uci final : public UniversalDialect {
public:
    explicit Uci(const Connection& connection)
        : UniversalDialect(connection, {.name = "uci",
                                        .position_format = "fen",
                                        .file_type = "string",
                                        .plies_per_mate_step = 2,
                                        .first_side = 'w'}) {
        options_ = {session_option("Hash", Setting::table_megabytes, session_),
                    session_option("Threads", Setting::threads, session_),
                    session_option("MultiPV", Setting::variations, session_),
                    session_option("Ponder", Setting::ponder, session_),
                    session_option("Move Overhead", Setting::overhead, session_),
                    flag_option("UCI_Chess960", !session_.rules().info().protocol_variant.empty(),
                                [this](bool on) { set_variant(on ? "Chess960" : ""); }),
                    session_option("EvalFile", Setting::net, session_),
                    session_option("Level", Setting::level, session_),
                    session_option("Seed", Setting::seed, session_)};
    }

private:
    void go(Words arguments) override {
        Thinking thinking(session_, client_, parse_go(arguments));
        const std::vector<std::string> line = find_line(thinking);
        if (!line.empty()) return say_best_move(line);
        const bool drawn = session_.board().verdict().outcome == Outcome::draw;
        say(drawn ? "info depth 0 score cp 0" : "info depth 0 score mate 0");
        say(no_move());
    }

    std::string no_move() const override { return "bestmove 0000"; }

    std::string advice_on(std::string_view position) const override {
        const Rules* chess960 = find_variant(Protocol::uci, "Chess960");
        const bool helps = chess960 && !session_.rules().parse(position, Notation::protocol) &&
                           chess960->parse(position, Notation::protocol);
        return helps ? " Set UCI_Chess960 first." : "";
    }

    void set_variant(std::string_view variant) {
        const Rules* rules = find_variant(Protocol::uci, variant);
        if (!rules) throw InputError("that game is not in this build");
        session_.set_game(*rules);
    }
};

}  // namespace

std::unique_ptr<EngineDialect> make_uci(const Connection& connection) {
    return std::make_unique<Uci>(connection);
}

}  // namespace nihilo
