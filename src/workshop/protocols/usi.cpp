// The Universal Shogi Interface, in the dialect of Shogidokoro and ShogiHome.
#include "core/text.h"
#include "protocols/universal.h"

namespace nihilo {
namespace {

class Usi final : public UniversalDialect {
public:
    explicit Usi(const Connection& connection)
        : UniversalDialect(connection, {.name = "usi",
                                        .position_format = "sfen",
                                        .file_type = "filename",
                                        .plies_per_mate_step = 1,
                                        .first_side = 'b'}) {
        // Byoyomi is used up to the margin on every move, so it needs a wider one than a bank of time.
        session_.overhead_milliseconds = 50;
        offer({session_option("USI_Hash", CommonOption::table_megabytes, session_),
               session_option("Threads", CommonOption::threads, session_),
               session_option("MultiPV", CommonOption::variations, session_),
               session_option("USI_Ponder", CommonOption::ponder, session_),
               session_option("MoveOverhead", CommonOption::overhead, session_),
               session_option("EvalFile", CommonOption::net, session_),
               session_option("Level", CommonOption::level, session_),
               session_option("Strength", CommonOption::strength, session_),
               session_option("Seed", CommonOption::seed, session_),
               session_option("RawScores", CommonOption::raw_scores, session_),
               session_option("ClearHash", CommonOption::clear_table, session_)});
    }

    Signal signal_of(Words words) const override {
        if (words[0] == "gameover") return Signal::stop;
        if (words[0] == "ponderhit" && words.size() > 1) return Signal::ponder_hit_with_clock;
        return UniversalDialect::signal_of(words);
    }

private:
    void go(Words arguments) override {
        if (!arguments.empty() && arguments[0] == "mate") return solve_mate(arguments.subspan(1));
        std::optional<std::string> new_clock = think(arguments);
        while (new_clock) {
            // The table still holds the pondering, so a new search soon catches up.
            const std::vector<std::string_view> words = split_words(*new_clock);
            new_clock = think(Words(words).subspan(1));
        }
    }

    /// `go mate MILLISECONDS` or `go mate infinite`. Its answer is a `checkmate` line, whatever goes wrong.
    void solve_mate(Words limit) {
        std::string answer = "timeout";
        try {
            session_.require_position();
            SearchRequest request;
            if (!limit.empty() && limit[0] != "infinite")
                request.limits.hard_milliseconds = whole_number(limit[0], "mate");
            const MateAnswer found = Thinking(session_, client_, request).find_mate();
            if (found.kind == MateAnswer::Kind::no_mate) answer = "nomate";
            if (found.kind == MateAnswer::Kind::mate) answer = line_text(found.line);
        } catch (const std::exception& error) {
            say_error("go", error.what());
        }
        say("checkmate " + answer);
    }

    std::string line_text(std::span<const MoveCode> line) const {
        const std::unique_ptr<Board> board = session_.board().clone();
        std::string text;
        for (const MoveCode move : line) {
            text += (text.empty() ? "" : " ") + board->move_text(move, Notation::protocol);
            if (!board->play(move)) break;
        }
        return text;
    }

    /// Answers with a move, or else gives the ponder hit that brought a new clock.
    std::optional<std::string> think(Words arguments) {
        SearchRequest request = parse_go(arguments);
        // This move's increment may be spent, but is not yet in the time given.
        if (request.clock) request.clock->remaining += request.clock->increment;

        Thinking thinking(session_, client_, std::move(request));
        const bool declares = session_.has_position() && may_declare();
        if (declares) thinking.hold();
        const std::vector<std::string> line = declares ? std::vector<std::string>{} : find_line(thinking);
        if (thinking.new_clock()) return thinking.new_clock();
        line.empty() ? say(declares ? "bestmove win" : no_move()) : say_best_move(line);
        return std::nullopt;
    }

    std::string no_move() const override { return "bestmove resign"; }

    /// Any other ending with a legal move left is for the GUI to call, since its rules may differ.
    bool may_declare() const {
        const Verdict verdict = session_.board().verdict();
        return verdict.ending == Ending::declaration && verdict.outcome == win_for(session_.board().mover());
    }
};

}  // namespace

std::unique_ptr<EngineDialect> make_usi(const Connection& connection) {
    return std::make_unique<Usi>(connection);
}

}  // namespace nihilo
