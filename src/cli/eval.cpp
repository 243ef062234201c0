#include "cli/commands.h"
#include "search/engine.h"

namespace nihilo {
namespace {

Answer run_eval(const Arguments& arguments) {
    const std::unique_ptr<Board> board = arguments.board();
    const Score score = Engine(arguments.rules(), arguments.evaluation(), 0).evaluate(*board);
    Answer answer;
    answer.set("score", score.value);
    answer.text = std::to_string(score.value) + "\n";
    return answer;
}

}  // namespace

Command eval_command() {
    return {"eval",
            "Score a position for the side to move, without searching",
            "nihilo eval chess --net classical",
            {game_option(), fen_option(), net_option(), foreign_option()},
            run_eval};
}

}  // namespace nihilo
