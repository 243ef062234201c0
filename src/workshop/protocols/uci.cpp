// The Universal Chess Interface.
#include <algorithm>

#include "games/calibration.h"
#include "protocols/universal.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::string_view chess960_variant = "Chess960";

class Uci final : public UniversalDialect {
public:
    explicit Uci(const Connection& connection)
        : UniversalDialect(connection, {.name = "uci",
                                        .position_format = "fen",
                                        .file_type = "string",
                                        .plies_per_mate_step = 2,
                                        .first_side = 'w'}) {
        std::vector options{session_option("Hash", Setting::table_megabytes, session_),
                            session_option("Threads", Setting::threads, session_),
                            session_option("MultiPV", Setting::variations, session_),
                            session_option("Ponder", Setting::ponder, session_),
                            session_option("Move Overhead", Setting::overhead, session_),
                            flag_option("UCI_Chess960", is_chess960(), [this](bool on) { set_chess960(on); }),
                            session_option("EvalFile", Setting::net, session_),
                            session_option("Level", Setting::level, session_),
                            session_option("Strength", Setting::strength, session_),
                            session_option("Seed", Setting::seed, session_),
                            session_option("UCI_ShowWDL", Setting::chances, session_),
                            session_option("Raw Scores", Setting::raw_scores, session_),
                            session_option("Clear Hash", Setting::clear_table, session_)};
        if (const Calibration& calibration = *session_.rules().info().calibration; calibration.is_rated()) {
            options.push_back(flag_option("UCI_LimitStrength", session_.plays_at_rating,
                                          [this](bool on) { session_.plays_at_rating = on; }));
            options.push_back(number_option(
                "UCI_Elo", session_.rating, calibration.ratings.front(), calibration.ratings.back(),
                [this](std::int64_t rating) { session_.rating = static_cast<int>(rating); }));
        }
        offer(std::move(options));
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
        const Rules* chess960 = relative(chess960_variant);
        const bool helps = chess960 && !session_.rules().parse(position, Notation::protocol) &&
                           chess960->parse(position, Notation::protocol);
        return helps ? " Set UCI_Chess960 first." : "";
    }

    bool is_chess960() const { return session_.rules().info().protocol_variant == chess960_variant; }

    /// That variant of the present game, or null. Games other than chess speak UCI too.
    const Rules* relative(std::string_view variant) const {
        const auto found = std::ranges::find_if(all_games(), [&](const Rules* game) {
            return game->info().family == session_.rules().info().family &&
                   game->info().protocol_variant == variant;
        });
        return found == all_games().end() ? nullptr : *found;
    }

    void set_chess960(bool on) {
        if (on == is_chess960()) return;
        const Rules* rules = relative(on ? chess960_variant : "");
        if (!rules)
            throw InputError("this build has no such variant of " +
                             std::string(session_.rules().info().name));
        session_.set_game(*rules);
    }
};

}  // namespace

std::unique_ptr<EngineDialect> make_uci(const Connection& connection) {
    return std::make_unique<Uci>(connection);
}

}  // namespace nihilo
