#include "arena/match_record.h"

#include <fmt/chrono.h>

#include "data/game_text.h"

namespace nihilo {
namespace {

Termination termination_of(const PlayedGame& game) {
    constexpr std::array by_forfeit{Termination::crash, Termination::time_out, Termination::illegal_move};
    if (game.forfeit) return by_forfeit[static_cast<int>(*game.forfeit)];
    if (game.board->verdict().over()) return Termination::by_rule;
    return game.reason == "resignation" ? Termination::resignation : Termination::adjudication;
}

}  // namespace

MatchRecord::MatchRecord(const Path& path, std::array<std::string, 2> names)
    : file_(path), names_(std::move(names)) {}

void MatchRecord::add(const GamePair& pair) {
    for (int number = 0; number < 2; ++number) {
        const PlayedGame& game = pair[number];
        GameCaption caption{.event = "Nihilo match",
                            .date = fmt::format("{:%Y.%m.%d}", fmt::localtime(std::time(nullptr))),
                            .round = std::to_string(games_ / 2 + 1),
                            .players = {names_[number], names_[1 - number]},
                            .outcome = game.outcome,
                            .termination = termination_of(game),
                            .reason = game.reason};
        for (const Choice& choice : game.choices) caption.notes.push_back({choice.score, choice.depth});
        if (games_++ > 0) file_.write(game_separator(game.board->rules()));
        file_.write(write_game(*game.board, caption));
    }
}

}  // namespace nihilo
