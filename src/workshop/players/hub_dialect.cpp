#include <fmt/core.h>

#include <map>

#include "core/text.h"
#include "data/outside_scores.h"
#include "players/dialect.h"
#include "system/letters.h"

namespace nihilo {
namespace {

/// A command, then `name=value` pairs and bare flags.
class HubAnswer {
public:
    explicit HubAnswer(std::string_view line) : command_(take_until(line, " \t")) {
        while (!(line = trim(line)).empty()) {
            std::string_view& value = fields_[take_until(line, " \t=")];
            if (!line.starts_with('=')) continue;
            const bool quoted = line.starts_with("=\"");
            line.remove_prefix(quoted ? 2 : 1);
            value = take_until(line, quoted ? "\"" : " \t");
            if (quoted && !line.empty()) line.remove_prefix(1);
        }
    }

    bool is(std::string_view command) const { return command_ == command; }
    /// Empty if it is missing.
    std::string_view operator[](std::string_view name) const {
        return fields_.contains(name) ? fields_.at(name) : std::string_view();
    }

private:
    static std::string_view take_until(std::string_view& text, std::string_view enders) {
        const std::string_view taken = text.substr(0, text.find_first_of(enders));
        text.remove_prefix(taken.size());
        return taken;
    }

    std::string_view command_;
    std::map<std::string_view, std::string_view> fields_;
};

DeclaredOption declared_hub_option(const HubAnswer& answer) {
    DeclaredOption option{std::string(answer["name"]), parse_decimal(answer["min"]),
                          parse_decimal(answer["max"])};
    const std::string_view values = answer["type"] == "bool" ? "true false" : answer["values"];
    for (const std::string_view value : split_words(values)) option.choices.emplace_back(value);
    return option;
}

/// Scores are in men, and one beyond 90 is a win in as many plies as it is hundredths short of 100.
Score score_from_men(double men) {
    if (std::abs(men) <= 90) return outside_evaluation(men * 100);
    return outside_mate_in_plies(std::copysign(std::max(std::round(10'000 - 100 * std::abs(men)), 1.0), men));
}

std::string level_command(const MoveBudget& budget, Side mover) {
    const auto seconds = [](std::int64_t milliseconds) {
        return fmt::format("{:.3f}", static_cast<double>(milliseconds) / 1000);
    };
    std::string command = "level";
    if (budget.depth < max_depth) command += fmt::format(" depth={}", budget.depth);
    if (node_limit(budget) != unlimited) command += fmt::format(" nodes={}", node_limit(budget));
    if (budget.milliseconds != unlimited) command += " move-time=" + seconds(budget.milliseconds);
    if (budget.clocks) {
        const Clock clock = before_increment((*budget.clocks)[index(mover)]);
        if (clock.moves_to_go > 0) command += fmt::format(" moves={}", clock.moves_to_go);
        command += " time=" + seconds(clock.remaining) + " inc=" + seconds(clock.increment);
    }
    return command;
}

class HubDialect final : public Dialect {
public:
    explicit HubDialect(Conversation& conversation) : conversation_(conversation) {}

    Greeting greet(double time_limit) override {
        Greeting greeting;
        ask("hub", "wait", time_limit, [&](const HubAnswer& answer) {
            if (answer.is("id"))
                greeting.name = trim(fmt::format("{} {}", answer["name"], answer["version"]));
            if (answer.is("param")) greeting.options.push_back(declared_hub_option(answer));
        });
        return greeting;
    }

    void set_option(const std::string& name, const std::string& value) override {
        const bool quoted = value.empty() || value.find_first_of(" =") != std::string::npos;
        conversation_.send("set-param name=" + name + " value=" + (quoted ? '"' + value + '"' : value));
    }

    void get_ready(double time_limit) override { ask("init", "ready", time_limit); }

    void begin_game(double time_limit) override {
        conversation_.send("new-game");
        ask("ping", "pong", time_limit);  // So that clearing its table is not charged to the first move.
    }

    Reply think(const Board& board, const MoveBudget& budget, double time_limit) override {
        conversation_.send("pos pos=" + board.rewound()->position_text(Notation::protocol) +
                           (board.moves().empty() ? "" : " moves=\"" + protocol_moves(board) + '"'));
        conversation_.send(level_command(budget, board.mover()));
        Reply reply;
        ask("go think", "done", time_limit, [&](const HubAnswer& answer) {
            if (answer.is("done")) reply.move = answer["move"];
            if (!answer.is("info")) return;
            reply.choice.nodes = std::max(reply.choice.nodes, reported_count(answer["nodes"]));
            if (const std::optional<double> men = parse_decimal(answer["score"])) {
                reply.choice.score = score_from_men(*men);
                reply.choice.depth = static_cast<int>(reported_count(answer["depth"], 999));
            }
        });
        return reply;
    }

private:
    /// An engine that reports an error has not taken in what it was told, so it cannot go on.
    void ask(const std::string& request, std::string_view last, double time_limit,
             const std::function<void(const HubAnswer&)>& listen = {}) {
        conversation_.ask(request, time_limit, [&](std::string_view line) {
            const HubAnswer answer(line);
            if (answer.is("error"))
                throw Forfeit(Forfeit::Kind::crash,
                              "crash: the engine reported the error " + quote(answer["message"]));
            if (listen) listen(answer);
            return answer.is(last);
        });
    }

    Conversation& conversation_;
};

}  // namespace

std::unique_ptr<Dialect> hub_dialect(Conversation& conversation) {
    return std::make_unique<HubDialect>(conversation);
}

}  // namespace nihilo
