#include <fmt/format.h>

#include "core/text.h"
#include "data/outside_scores.h"
#include "players/dialect.h"
#include "system/letters.h"

namespace nihilo {
namespace {

using LineWords = std::span<const std::string_view>;

/// The word that comes `distance` after `key`, or nothing.
std::string_view word_after(LineWords words, std::string_view key, std::ptrdiff_t distance = 1) {
    const auto found = std::ranges::find(words, key);
    return words.end() - found > distance ? found[distance] : std::string_view();
}

/// From the words after `option name`.
DeclaredOption declared_uci_option(LineWords words) {
    const auto type = std::ranges::find(words, "type");
    const LineWords details(type, words.end());
    DeclaredOption option{.name = fmt::format("{}", fmt::join(words.begin(), type, " "))};
    if (word_after(details, "type") == "check") option.choices = {"true", "false"};
    if (word_after(details, "type") == "spin") {
        option.low = parse_decimal(word_after(details, "min"));
        option.high = parse_decimal(word_after(details, "max"));
    }
    if (word_after(details, "type") != "combo") return option;
    for (const std::string_view word : LineWords(std::ranges::find(details, "var"), details.end())) {
        if (word == "var") {
            option.choices.emplace_back();
        } else {
            option.choices.back() += (option.choices.back().empty() ? "" : " ") + std::string(word);
        }
    }
    return option;
}

class UciDialect final : public Dialect {
public:
    UciDialect(Conversation& conversation, Protocol protocol)
        : conversation_(conversation), name_(protocol_name(protocol)), usi_(protocol == Protocol::usi) {}

    Greeting greet(double time_limit) override {
        Greeting greeting;
        conversation_.ask(name_, time_limit, [&](std::string_view line) {
            const std::vector<std::string_view> words = split_words(line);
            if (words.size() < 3 || words[1] != "name") return line == name_ + "ok";
            const LineWords rest = LineWords(words).subspan(2);
            if (words[0] == "id") greeting.name = fmt::format("{}", fmt::join(rest, " "));
            if (words[0] == "option") greeting.options.push_back(declared_uci_option(rest));
            return false;
        });
        reports_errors_ = greeting.name.starts_with("Nihilo");
        if (!usi_) return greeting;
        // Every USI engine takes these two, declared or not.
        for (const DeclaredOption& option :
             {DeclaredOption{.name = "USI_Hash"}, {.name = "USI_Ponder", .choices = {"true", "false"}}}) {
            if (std::ranges::count(greeting.options, option.name, &DeclaredOption::name) == 0)
                greeting.options.push_back(option);
        }
        swaps_clocks_ = greeting.name.starts_with("Fairy-Stockfish 11.1");
        return greeting;
    }

    void set_option(const std::string& name, const std::string& value) override {
        conversation_.send("setoption name " + name + (value.empty() ? "" : " value " + value));
    }

    void get_ready(double time_limit) override {
        conversation_.ask("isready", time_limit, [&](std::string_view line) {
            constexpr std::string_view error = "info string error: ";
            if (reports_errors_ && line.starts_with(error))
                throw Forfeit(Forfeit::Kind::crash, "it says: " + std::string(line.substr(error.size())));
            return line == "readyok";
        });
    }

    void begin_game(double time_limit) override {
        if (!usi_) conversation_.send("ucinewgame");
        get_ready(time_limit);
        if (usi_) conversation_.send("usinewgame");
    }

    Reply think(const Board& board, const MoveBudget& budget, double time_limit) override {
        // Some engines report once more after their move. What comes before `readyok` is such a leftover. USI
        // engines take `isready` for a new game and clear their table, so there only the waiting lines go.
        usi_ ? conversation_.skip_waiting_lines() : conversation_.send("isready");
        conversation_.send(position_command(board));
        Reply reply;
        conversation_.ask(go_command(budget, board.mover()), time_limit, [&](std::string_view line) {
            const std::vector<std::string_view> words = split_words(line);
            const std::string_view command = words.empty() ? "" : words[0];
            if (command == "readyok") reply = {};
            if (command == "info")
                read_info({words.begin(), std::ranges::find(words, "string")}, board, reply.choice);
            if (command != "bestmove") return false;
            reply.move = word_after(words, "bestmove");
            return true;
        });
        return reply;
    }

    void end_game(int half_points_earned) override {
        constexpr std::array results{"gameover lose", "gameover draw", "gameover win"};
        if (usi_) conversation_.send(results[half_points_earned]);
    }

private:
    std::string position_command(const Board& board) const {
        const std::string start = board.rewound()->position_text(Notation::protocol);
        const bool usual = board.rules().info().protocol_variant.empty() &&
                           start == board.rules().start()->position_text(Notation::protocol);
        return "position " + (usual ? "startpos" : (usi_ ? "sfen " : "fen ") + start) +
               (board.moves().empty() ? "" : " moves " + protocol_moves(board));
    }

    std::string go_command(const MoveBudget& budget, Side mover) const {
        std::string command = "go";
        if (budget.clocks) command += usi_ ? usi_clocks(*budget.clocks) : uci_clocks(*budget.clocks, mover);
        if (budget.depth < max_depth) command += fmt::format(" depth {}", budget.depth);
        if (node_limit(budget) != unlimited) command += fmt::format(" nodes {}", node_limit(budget));
        if (budget.milliseconds != unlimited) command += fmt::format(" movetime {}", budget.milliseconds);
        return command;
    }

    static std::string uci_clocks(const std::array<Clock, 2>& clocks, Side mover) {
        // Some engines take a time of 0 for no clock at all.
        std::string text = fmt::format(
            " wtime {} btime {} winc {} binc {}", std::max<std::int64_t>(clocks[0].remaining, 1),
            std::max<std::int64_t>(clocks[1].remaining, 1), clocks[0].increment, clocks[1].increment);
        const int moves = clocks[index(mover)].moves_to_go;
        return moves > 0 ? fmt::format("{} movestogo {}", text, moves) : text;
    }

    /// Older engines abort on `binc`, so it is sent only where there is an increment.
    std::string usi_clocks(const std::array<Clock, 2>& clocks) const {
        const Clock black = before_increment(clocks[swaps_clocks_ ? 1 : 0]);
        const Clock white = before_increment(clocks[swaps_clocks_ ? 0 : 1]);
        const std::string times = fmt::format(" btime {} wtime {}", black.remaining, white.remaining);
        if (clocks[0].increment == 0) return fmt::format("{} byoyomi {}", times, black.byoyomi);
        return fmt::format("{} binc {} winc {}", times, black.increment, white.increment);
    }

    Score score_in(LineWords words) const {
        const std::string_view unit = word_after(words, "score");
        const std::string_view text = word_after(words, "score", 2);
        if (unit == "mate" && (text == "+" || text == "-")) return text == "+" ? slowest_mate : -slowest_mate;
        const std::optional<double> amount = parse_decimal(text);
        if (!amount || (unit != "cp" && unit != "mate")) return no_score;
        if (unit == "cp") return outside_evaluation(*amount);
        if (std::abs(*amount) < 1) return no_score;  // An engine is never asked to move in a finished game.
        return usi_ ? outside_mate_in_plies(*amount) : outside_mate_in_moves(*amount);
    }

    /// False for a bound, a lesser variation, one move's score on the way, and a line about another position.
    bool scores_the_position(LineWords words, const Board& board) const {
        const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
        if (has("lowerbound") || has("upperbound") || reported_count(word_after(words, "multipv")) > 1)
            return false;
        const std::string_view first_move = word_after(words, "pv");
        if (first_move.empty()) return !has("currmove");
        return !usi_ || board.parse_move(first_move, Notation::protocol);
    }

    void read_info(LineWords words, const Board& board, Choice& choice) const {
        choice.nodes = std::max(choice.nodes, reported_count(word_after(words, "nodes")));
        const Score score = score_in(words);
        if (score == no_score || !scores_the_position(words, board)) return;
        choice.score = score;
        choice.depth = static_cast<int>(reported_count(word_after(words, "depth"), 999));
    }

    Conversation& conversation_;
    std::string name_;
    bool usi_;
    bool reports_errors_ = false;  ///< An option that it refuses gets a line of a known form.
    bool swaps_clocks_ = false;    ///< The engine takes `wtime` for the first player's, as in chess.
};

}  // namespace

std::unique_ptr<Dialect> uci_dialect(Conversation& conversation, Protocol protocol) {
    return std::make_unique<UciDialect>(conversation, protocol);
}

}  // namespace nihilo
