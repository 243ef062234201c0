// The Universal Chess Interface.
#include "games/calibration.h"
#include "protocols/universal.h"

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
        std::vector options{session_option("Hash", CommonOption::table_megabytes, session_),
                            session_option("Threads", CommonOption::threads, session_),
                            session_option("MultiPV", CommonOption::variations, session_),
                            session_option("Ponder", CommonOption::ponder, session_),
                            session_option("Move Overhead", CommonOption::overhead, session_),
                            flag_option("UCI_Chess960", session_.choice().chess960,
                                        [this](bool on) { session_.change_choice().chess960 = on; }),
                            session_option("UCI_Variant", CommonOption::variant, session_),
                            session_option("VariantPath", CommonOption::rules_file, session_),
                            session_option("EvalFile", CommonOption::net, session_),
                            session_option("Level", CommonOption::level, session_),
                            session_option("Strength", CommonOption::strength, session_),
                            session_option("Seed", CommonOption::seed, session_),
                            session_option("UCI_ShowWDL", CommonOption::chances, session_),
                            session_option("Raw Scores", CommonOption::raw_scores, session_),
                            session_option("Clear Hash", CommonOption::clear_table, session_)};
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
        const Rules* chess960 = coded_game("chess960");
        const bool helps = chess960 && &session_.rules() == coded_game("chess") &&
                           !session_.rules().parse(position, Notation::protocol) &&
                           chess960->parse(position, Notation::protocol);
        return helps ? " Set UCI_Chess960 first." : "";
    }
};

}  // namespace

std::unique_ptr<EngineDialect> make_uci(const Connection& connection) {
    return std::make_unique<Uci>(connection);
}

}  // namespace nihilo
