// Hub, version 2: the protocol of the draughts engine Scan, within what pydraughts' stricter parser takes.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/text.h"
#include "players/hub_text.h"
#include "protocols/dialect.h"
#include "system/errors.h"
#include "system/letters.h"

namespace nihilo {
namespace {

/// `tt-size` is the log2 of a count of entries, which in Scan take 16 bytes: so this many make a megabyte.
constexpr int megabyte_tt_size = 16;

/// Hub has no escapes, and pydraughts splits at every equals sign, even between quotes.
std::string safe_hub_value(std::string text) {
    std::ranges::replace(text, '"', '\'');
    std::ranges::replace(text, '=', ':');
    return hub_value(text);
}

void require_finished(const HubLine& line) {
    if (line.is_unfinished()) throw InputError("the last value has no closing quote");
}

std::int64_t milliseconds_in(std::string_view text, std::string_view field) {
    const std::optional<double> seconds = parse_decimal(text);
    if (!seconds) throw InputError(fmt::format("{} needs a number of seconds, not {}", field, quote(text)));
    return std::llround(std::clamp(*seconds, -1e9, 1e9) * 1000);
}

/// In a game whose squares have names, Hub numbers them from a1, as pydraughts 0.6 does. Version 0.5, which
/// lidraughts-bot needs, starts at the top row. This turns the numbers in moves from either way to the other.
std::string with_rows_reversed(std::string_view moves, const Board& board) {
    const Diagram diagram = board.diagram();
    const auto is_named = [](const Diagram::Cell& cell) { return cell.name >= "a"; };
    const std::int64_t squares = std::ranges::count_if(diagram.cells, is_named);
    const std::int64_t per_row = squares / diagram.ranks;
    std::string turned;
    while (!moves.empty()) {
        const std::size_t digits = std::min(moves.find_first_not_of("0123456789"), moves.size());
        const std::string_view part = moves.substr(0, std::max<std::size_t>(digits, 1));
        const std::int64_t square = parse_integer(part).value_or(0) - 1;
        if (square >= 0 && square < squares) {
            turned += std::to_string((diagram.ranks - 1 - square / per_row) * per_row + square % per_row + 1);
        } else {
            turned += part;
        }
        moves.remove_prefix(part.size());
    }
    return turned;
}

class Hub final : public EngineDialect {
public:
    explicit Hub(const Connection& connection) : EngineDialect(connection) {
        const int tt_size =
            megabyte_tt_size + std::countr_zero(std::uint64_t{Session::default_table_megabytes});
        options_ = {
            session_option("variant", CommonOption::variant, session_),
            session_option("variant-path", CommonOption::rules_file, session_),
            number_option("tt-size", tt_size, megabyte_tt_size, 33,
                          [this](std::int64_t size) {
                              session_.set_table_megabytes(std::int64_t{1} << (size - megabyte_tt_size));
                          }),
            session_option("threads", CommonOption::threads, session_),
            session_option("ponder", CommonOption::ponder, session_),
            session_option("move-overhead", CommonOption::overhead, session_),
            session_option("eval-file", CommonOption::net, session_),
            session_option("level", CommonOption::level, session_),
            session_option("strength", CommonOption::strength, session_),
            session_option("seed", CommonOption::seed, session_),
            session_option("raw-scores", CommonOption::raw_scores, session_),
            flag_option("number-from-top", numbers_from_top_, [this](bool on) { numbers_from_top_ = on; })};
        level_.limits.hard_milliseconds = 1000;
    }

    Signal signal_of(Words words) const override {
        if (words[0] == "go") return Signal::go;
        if (words[0] == "ping") return Signal::ping;
        if (words[0] == "stop") return Signal::stop;
        if (words[0] == "ponder-hit") return Signal::ponder_hit;
        return words[0] == "quit" ? Signal::quit : Signal::none;
    }

private:
    /// The protocol asks that unknown commands, fields and parameters be ignored.
    void execute(std::string_view command, std::string_view text) override {
        const HubLine line(text);
        if (command == "hub") {
            greet();
        } else if (command == "init") {
            initialise();
        } else if (command == "set-param") {
            set_parameter(line);
        } else if (command == "new-game") {
            session_.forget_searches();
        } else if (command == "pos") {
            set_position(line);
        } else if (command == "level") {
            set_level(line);
        } else if (command == "go") {
            go(line);
        }
    }

    bool sets_option(std::string_view command) const override { return command == "set-param"; }
    bool sets_position(std::string_view command) const override { return command == "pos"; }
    std::string pong() const override { return "pong"; }
    std::string no_move() const override { return "done"; }
    std::string error_line(std::string message) const override {
        return "error message=" + safe_hub_value(std::move(message));
    }
    std::string finding_line(const Finding& finding) const override {
        return fmt::format("info depth={} score={:.2f} nodes={} time={:.3f} nps={:.2f} pv=\"{}\"",
                           finding.depth, to_hub_score(finding.score), finding.nodes, finding.seconds,
                           finding.nodes_per_second() / 1e6,
                           renumbered(fmt::format("{}", fmt::join(finding.moves, " "))));
    }

    /// From the client's numbering to the game's, or back.
    std::string renumbered(std::string_view moves) const {
        return numbers_from_top_ ? with_rows_reversed(moves, session_.board()) : std::string(moves);
    }

    static std::string type_text(const EngineOption& option) {
        switch (option.type) {
            case EngineOption::Type::flag: return "bool";
            case EngineOption::Type::number: return fmt::format("int min={} max={}", option.low, option.high);
            case EngineOption::Type::choice:
                return fmt::format("enum values=\"{}\"", fmt::join(option.choices(), " "));
            case EngineOption::Type::file:
            case EngineOption::Type::button: break;
        }
        return "string";
    }

    void greet() {
        say(fmt::format("id name=Nihilo version=" NIHILO_VERSION " author=\"{}\"", engine_author));
        for (const EngineOption& option : options_) {
            say(fmt::format("param name={} value={} type={}", option.name, safe_hub_value(option.initial),
                            type_text(option)));
        }
        say("wait");
    }

    void initialise() {
        try {
            session_.get_ready();
        } catch (const InputError& error) {
            say_error("init", error.what());
        }
        say("ready");
    }

    void set_parameter(const HubLine& line) {
        if (!line.has("name")) throw InputError("expected name=NAME value=VALUE");
        const EngineOption* option = find_option(options_, line["name"]);
        if (!option) return;
        require_finished(line);
        // pydraughts never quotes a value, even a path with spaces.
        set_option(*option,
                   option->type == EngineOption::Type::file ? line.with_spaces("value") : line["value"]);
    }

    void set_position(const HubLine& line) {
        require_finished(line);
        if (!line.has("pos") && !line.has("start")) throw InputError("expected pos=POSITION or start");
        const std::string moves = renumbered(line["moves"]);
        session_.set_position(line.has("pos") ? std::optional(line["pos"]) : std::nullopt,
                              split_words(moves));
    }

    /// The lines before one `go` add up, and last until the next `level`.
    void set_level(const HubLine& line) {
        constexpr std::array limits{"infinite", "depth", "nodes", "move-time", "time"};
        if (std::ranges::none_of(limits, [&](const char* name) { return line.has(name); })) return;
        SearchRequest level = level_used_ ? SearchRequest{} : level_;
        const auto count = [&](std::string_view name, std::int64_t most) {
            return std::clamp<std::int64_t>(whole_number(line[name], name), 0, most);
        };
        const auto time = [&](std::string_view name) {
            return line.has(name) ? milliseconds_in(line[name], name) : 0;
        };
        if (line.has("infinite")) level = {};
        if (line.has("depth")) level.limits.depth = static_cast<int>(count("depth", max_depth));
        if (line.has("nodes")) level.limits.hard_nodes = count("nodes", unlimited);
        if (line.has("move-time"))
            level.limits.hard_milliseconds = std::max<std::int64_t>(time("move-time"), 0);
        if (line.has("time")) {
            // The increment is added before the move.
            level.clock = Clock{.remaining = time("time") + time("inc"), .increment = time("inc")};
            if (line.has("moves")) level.clock->moves_to_go = static_cast<int>(count("moves", 1000));
        }
        level_ = level;
        level_used_ = false;
    }

    void go(const HubLine& line) {
        SearchRequest request = line.has("analyze") ? SearchRequest{.infinite = true} : level_;
        request.ponder = line.has("ponder");
        level_used_ = true;
        Thinking thinking(session_, client_, std::move(request));
        const std::vector<std::string> moves = find_line(thinking);
        if (moves.empty()) throw InputError("there is no legal move");
        say("done move=" + renumbered(moves[0]) +
            (moves.size() > 1 ? " ponder=" + renumbered(moves[1]) : ""));
    }

    SearchRequest level_;
    bool level_used_ = true;
    bool numbers_from_top_ = false;
};

}  // namespace

std::unique_ptr<EngineDialect> make_hub(const Connection& connection) {
    return std::make_unique<Hub>(connection);
}

}  // namespace nihilo
