#include <algorithm>

#include "cli/commands.h"

namespace nihilo {
namespace {

Answer run_moves(const Arguments& arguments) {
    const std::unique_ptr<Board> board = arguments.board();
    std::vector<std::string> moves;
    for (const MoveCode move : board->legal_moves()) moves.push_back(board->move_text(move, Notation::plain));
    std::ranges::sort(moves);

    Answer answer;
    for (const std::string& move : moves) answer.text += move + "\n";
    answer.set("moves", moves);
    return answer;
}

}  // namespace

Command moves_command() {
    return {"moves",
            "List the legal moves",
            "nihilo moves chess --fen '4k3/8/8/8/8/8/8/4K2R w K - 0 1'",
            {game_option(), fen_option()},
            run_moves};
}

}  // namespace nihilo
