#include <fmt/core.h>

#include "cli/commands.h"
#include "search/engine.h"
#include "system/console.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

Answer score_each_line(const Arguments& arguments) {
    arguments.require_one_of({"--fen", "--positions"});
    const Rules& rules = arguments.rules();
    const std::string path = arguments.text("--positions");
    const std::vector<TextLine> lines = content_lines(read_text(path));
    if (lines.empty()) throw InputError(path + ": the file holds no positions");
    Engine engine(rules, arguments.evaluation(), 0);
    Answer answer;
    std::vector<std::int64_t> scores;
    const Monitor monitor = console_monitor();
    int mended = 0;
    for (const TextLine& line : lines) {
        monitor.stop.check();
        const std::string where = fmt::format("{}: line {}", path, line.number);
        if (const std::string note = rules.position_note(line.text, Notation::plain); !note.empty()) {
            if (++mended <= 3) monitor.say(fmt::format("{}: {}", where, note));
        }
        scores.push_back(engine.evaluate(*require(rules.parse(line.text, Notation::plain), where)).value);
        answer.text += std::to_string(scores.back()) + "\n";
    }
    if (mended > 3) monitor.say(fmt::format("{}: {} positions in all were read with a change", path, mended));
    answer.set("scores", std::move(scores));
    return answer;
}

Answer run_eval(const Arguments& arguments) {
    if (arguments.has("--positions")) return score_each_line(arguments);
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
            {optional_game_option(),
             fen_option(),
             {"--positions", "FILE", "Score each line of this file instead"},
             net_option(),
             foreign_option()},
            run_eval};
}

}  // namespace nihilo
