// Hub, version 2: the protocol of the draughts engine Scan, within what pydraughts' stricter parser takes.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "core/text.h"
#include "protocols/dialect.h"
#include "system/errors.h"
#include "system/letters.h"

namespace nihilo {
namespace {

/// By name. A bare flag has an empty value.
using HubFields = std::map<std::string_view, std::string_view>;

/// `tt-size` is the log2 of a count of entries, which in Scan take 16 bytes: so this many make a megabyte.
constexpr int megabyte_tt_size = 16;

HubFields parse_fields(std::string_view text) {
    HubFields fields;
    const auto take_until = [&](std::string_view ends) {
        const std::string_view taken = text.substr(0, text.find_first_of(ends));
        text.remove_prefix(taken.size());
        return taken;
    };
    const auto skip = [&](char letter) {
        text = trim(text);
        const bool found = text.starts_with(letter);
        if (found) text.remove_prefix(1);
        return found;
    };
    for (; !text.empty(); text = trim(text)) {
        const std::string_view name = take_until(" \t=");
        std::string_view& value = fields[name];
        if (!skip('=')) continue;
        if (skip('"')) {
            value = take_until("\"");
            if (!skip('"')) throw InputError("the value of " + quote(name) + " has no closing quote");
        } else {
            // pydraughts never quotes a parameter's value, even a path with spaces.
            value = take_until(name == "value" && fields.contains("name") ? "" : " \t");
        }
    }
    return fields;
}

/// Hub has no escapes, and pydraughts splits at every equals sign.
std::string hub_value(std::string text) {
    std::ranges::replace(text, '"', '\'');
    std::ranges::replace(text, '=', ':');
    return text.empty() || text.find(' ') != std::string::npos ? '"' + text + '"' : text;
}

std::int64_t milliseconds_in(std::string_view text, std::string_view field) {
    const std::optional<double> seconds = parse_decimal(text);
    if (!seconds) throw InputError(fmt::format("{} needs a number of seconds, not {}", field, quote(text)));
    return std::llround(std::clamp(*seconds, -1e9, 1e9) * 1000);
}

/// In units of 100. Clients read a size above 90 as a forced end, a hundredth less than 100 for each ply.
double hub_score(Score score) {
    const int size =
        is_mate(score) ? 10000 - plies_to_mate(score).value : std::min(magnitude(score).value, 8800);
    return (score < draw_score ? -size : size) / 100.0;
}

class Hub final : public EngineDialect {
public:
    explicit Hub(const Connection& connection) : EngineDialect(connection) {
        const int tt_size =
            megabyte_tt_size + std::countr_zero(std::uint64_t{Session::default_table_megabytes});
        options_ = {
            variant_option(),
            number_option("tt-size", tt_size, megabyte_tt_size, 33,
                          [this](std::int64_t size) {
                              session_.set_table_megabytes(std::int64_t{1} << (size - megabyte_tt_size));
                          }),
            session_option("threads", Setting::threads, session_),
            session_option("ponder", Setting::ponder, session_),
            session_option("move-overhead", Setting::overhead, session_),
            session_option("eval-file", Setting::net, session_),
            session_option("level", Setting::level, session_),
            session_option("seed", Setting::seed, session_)};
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
    bool execute(std::string_view command, Words arguments) override {
        HubFields fields = parse_fields(text_of(arguments));
        if (command == "hub") {
            greet();
        } else if (command == "init") {
            session_.engine();
            say("ready");
        } else if (command == "set-param") {
            set_option(options_, fields["name"], fields["value"]);
        } else if (command == "new-game") {
            session_.forget_searches();
        } else if (command == "pos") {
            set_position(fields);
        } else if (command == "level") {
            set_level(fields);
        } else if (command == "go") {
            go(fields);
        } else {
            return false;
        }
        return true;
    }

    std::string pong() const override { return "pong"; }
    std::string error_line(std::string message) const override {
        return "error message=" + hub_value(std::move(message));
    }
    std::string finding_line(const Finding& finding) const override {
        return fmt::format("info depth={} score={:.2f} nodes={} time={:.3f} nps={:.2f} pv=\"{}\"",
                           finding.depth, hub_score(finding.score), finding.nodes, finding.seconds,
                           finding.nodes_per_second() / 1e6, fmt::join(finding.moves, " "));
    }

    EngineOption variant_option() {
        std::vector<std::string_view> variants;
        for (const Rules* game : all_games()) {
            if (game->info().protocol == Protocol::hub) variants.push_back(game->info().protocol_variant);
        }
        const auto set = [this, variants](std::string_view variant) {
            const Rules* rules = find_variant(Protocol::hub, lower_case(variant));
            if (!rules)
                throw InputError(fmt::format("{} is none of {}", quote(variant), fmt::join(variants, ", ")));
            session_.set_game(*rules);
        };
        return {.name = "variant",
                .type = EngineOption::Type::choice,
                .initial = std::string(session_.rules().info().protocol_variant),
                .set = set,
                .choices = variants};
    }

    static std::string type_text(const EngineOption& option) {
        switch (option.type) {
            case EngineOption::Type::flag: return "bool";
            case EngineOption::Type::number: return fmt::format("int min={} max={}", option.low, option.high);
            case EngineOption::Type::choice:
                return fmt::format("enum values=\"{}\"", fmt::join(option.choices, " "));
            case EngineOption::Type::file: break;
        }
        return "string";
    }

    void greet() {
        say(fmt::format("id name=Nihilo version=" NIHILO_VERSION " author=\"{}\"", engine_author));
        for (const EngineOption& option : options_) {
            say(fmt::format("param name={} value={} type={}", option.name, hub_value(option.initial),
                            type_text(option)));
        }
        say("wait");
    }

    void set_position(HubFields& fields) {
        if (!fields.contains("pos") && !fields.contains("start"))
            throw InputError("expected pos=POSITION or start");
        session_.set_position(fields.contains("pos") ? std::optional(fields["pos"]) : std::nullopt,
                              split_words(fields["moves"]));
    }

    /// The lines before one `go` add up, and last until the next `level`.
    void set_level(HubFields& fields) {
        SearchRequest level = level_used_ ? SearchRequest{} : level_;
        const auto count = [&](std::string_view name, std::int64_t most) {
            return std::clamp<std::int64_t>(whole_number(fields[name], name), 0, most);
        };
        const auto time = [&](std::string_view name) {
            return fields.contains(name) ? milliseconds_in(fields[name], name) : 0;
        };
        if (fields.contains("infinite")) level = {};
        if (fields.contains("depth")) level.limits.depth = static_cast<int>(count("depth", max_depth));
        if (fields.contains("nodes")) level.limits.hard_nodes = count("nodes", unlimited);
        if (fields.contains("move-time"))
            level.limits.hard_milliseconds = std::max<std::int64_t>(time("move-time"), 0);
        if (fields.contains("time")) {
            // The increment is added before the move.
            level.clock = Clock{.remaining = time("time") + time("inc"), .increment = time("inc")};
            if (fields.contains("moves")) level.clock->moves_to_go = static_cast<int>(count("moves", 1000));
        }
        level_ = level;
        level_used_ = false;
    }

    void go(const HubFields& fields) {
        SearchRequest request = fields.contains("analyze") ? SearchRequest{.infinite = true} : level_;
        request.ponder = fields.contains("ponder");
        level_used_ = true;
        const std::vector<std::string> line = Thinking(session_, client_, std::move(request)).find_line();
        if (line.empty()) return say(error_line("go: there is no legal move") + "\ndone");
        say("done move=" + line[0] + (line.size() > 1 ? " ponder=" + line[1] : ""));
    }

    SearchRequest level_;
    bool level_used_ = true;
};

}  // namespace

std::unique_ptr<EngineDialect> make_hub(const Connection& connection) {
    return std::make_unique<Hub>(connection);
}

}  // namespace nihilo
