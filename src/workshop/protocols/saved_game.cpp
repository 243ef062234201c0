#include "protocols/saved_game.h"

#include <fmt/core.h>

#include <algorithm>

#include "data/document_file.h"
#include "data/game_writer.h"
#include "system/units.h"

namespace nihilo {
namespace {

constexpr std::string_view saved_engine_name = "Nihilo level";

std::string saved_text(const Board& board, const std::array<std::string, 2>& players, std::string date) {
    const Verdict verdict = board.verdict();
    return write_game(board, {.event = "Nihilo game",
                              .date = std::move(date),
                              .round = "-",
                              .players = players,
                              .outcome = verdict.outcome,
                              .ending = verdict.ending,
                              .reason = std::string(verdict.reason)});
}

/// Whether the file holds just what `save_game` wrote for this game, now or some moves ago.
bool is_earlier_save(const Path& path, const Board& board) {
    try {
        const DocumentFile file = read_document_file(path, &board.rules());
        const GameDocument& game = file.games[0];
        constexpr std::string_view date_tag = "[Date \"";
        const std::size_t date = game.text.find(date_tag);
        const std::string day =
            date == std::string::npos ? "" : game.text.substr(date + date_tag.size(), todays_date().size());
        return file.games.size() == 1 && game.start->hash() == board.rewound()->hash() &&
               std::ranges::mismatch(game.moves, board.moves()).in1 == game.moves.end() &&
               game.text == saved_text(*game.board_after(game.moves.size()), game.players, day);
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

void save_game(const Path& path, const Board& board, Side person, double level, Existing existing) {
    require(check_record_name(path, board.rules()));
    std::error_code absent;
    const bool is_own = std::filesystem::is_regular_file(path, absent) && is_earlier_save(path, board);
    check_output(path, is_own ? Existing::replace : existing);
    std::array<std::string, 2> players{"Human", "Human"};
    players[index(opponent(person))] = fmt::format("{} {}", saved_engine_name, level);
    write_file(path, saved_text(board, players, todays_date()));
}

LoadedGame load_game(const Path& path, const Rules& rules, std::int64_t number) {
    if (path == "-") throw InputError("a game cannot be loaded from standard input, which gives the moves");
    const DocumentFile file = read_document_file(path, &rules);
    if (number < 1 || number > std::ssize(file.games)) {
        throw InputError(fmt::format("{} has {}, so there is no game {}", path.string(),
                                     counted(file.games.size(), "game"), number));
    }
    const GameDocument& game = file.games[number - 1];
    if (game.fault)
        throw InputError(
            fmt::format("{}: line {}: {}", path.string(), game.fault->remark.line, game.fault->remark.text));
    if (&game.rules() != &rules) {
        throw InputError(fmt::format("{0}: the game is of {1}; load it in `nihilo play {1}`", path.string(),
                                     game.rules().info().name));
    }
    std::string note =
        fmt::format("Loaded game {} of {} from {}.\n", number, file.games.size(), path.string());
    if (game.mending) note += fmt::format("Note: {}\n", game.mending->text);
    const Side mover = game.mover_at(game.moves.size());
    const bool engine_moves = game.players[index(mover)].starts_with(saved_engine_name);
    return {game.board_after(game.moves.size()), engine_moves ? opponent(mover) : mover, note};
}

}  // namespace nihilo
