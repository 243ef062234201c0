#include <fmt/core.h>

#include "core/text.h"
#include "players/dialect.h"
#include "players/hub_text.h"
#include "system/letters.h"

namespace nihilo {
namespace {

DeclaredOption declared_hub_option(const HubLine& answer) {
    DeclaredOption option{std::string(answer["name"]), parse_decimal(answer["min"]),
                          parse_decimal(answer["max"])};
    const std::string_view values = answer["type"] == "bool" ? "true false" : answer["values"];
    for (const std::string_view value : split_words(values)) option.choices.emplace_back(value);
    return option;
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
        ask("hub", "wait", time_limit, [&](const HubLine& answer) {
            if (answer.command() == "id")
                greeting.name = trim(fmt::format("{} {}", answer["name"], answer["version"]));
            if (answer.command() == "param") greeting.options.push_back(declared_hub_option(answer));
        });
        return greeting;
    }

    void set_option(const std::string& name, const std::string& value) override {
        conversation_.send("set-param name=" + name + " value=" + hub_value(value));
    }

    void get_ready(double time_limit) override { ask("init", "ready", time_limit); }

    void begin_game(double time_limit) override {
        conversation_.send("new-game");
        ask("ping", "pong", time_limit);  // So that clearing its table is not charged to the first move.
    }

    Reply think(const Board& board, const MoveBudget& budget, double time_limit) override {
        conversation_.send("ping");  // Whatever comes before the answer is left over from the last move.
        conversation_.send("pos pos=" + board.rewound()->position_text(Notation::protocol) +
                           (board.moves().empty() ? "" : " moves=\"" + protocol_moves(board) + '"'));
        conversation_.send(level_command(budget, board.mover()));
        Reply reply;
        ask("go think", "done", time_limit, [&](const HubLine& answer) {
            if (answer.command() == "pong") reply = {};
            if (answer.command() == "done") reply.move = answer["move"];
            if (answer.command() != "info") return;
            reply.choice.nodes = std::max(reply.choice.nodes, reported_count(answer["nodes"]));
            const std::optional<double> men = parse_decimal(answer["score"]);
            const Score score = men ? from_hub_score(*men) : no_score;
            if (score == no_score) return;
            reply.choice.score = score;
            reply.choice.depth = static_cast<int>(reported_count(answer["depth"], 999));
        });
        return reply;
    }

private:
    /// An engine that reports an error has not taken in what it was told, so it cannot go on.
    void ask(const std::string& request, std::string_view last, double time_limit,
             const std::function<void(const HubLine&)>& listen = {}) {
        conversation_.ask(request, time_limit, [&](std::string_view line) {
            const HubLine answer(line);
            if (answer.command() == "error")
                throw Forfeit(Forfeit::Kind::crash,
                              "crash: the engine reported the error " + quote(answer["message"]));
            if (listen) listen(answer);
            return answer.command() == last;
        });
    }

    Conversation& conversation_;
};

}  // namespace

std::unique_ptr<Dialect> hub_dialect(Conversation& conversation) {
    return std::make_unique<HubDialect>(conversation);
}

}  // namespace nihilo
