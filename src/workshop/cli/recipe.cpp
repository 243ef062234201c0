#include "cli/commands.h"
#include "run/stage.h"

namespace nihilo {
namespace {

Answer run_recipe(const Arguments& arguments) {
    const Rules& rules = arguments.rules();
    const Recipe recipe = load_recipe(rules, arguments.text("--recipe", "default"), arguments.list("--set"));
    stages_of(recipe, rules);  // It refuses what a run would.
    Answer answer;
    answer.text = explained_recipe(recipe);
    answer.set_text("recipe", answer.text);
    return answer;
}

}  // namespace

Command recipe_command() {
    return {"recipe",
            "Print every knob of a run, with its value, meaning and range",
            "nihilo recipe chess > mine.toml",
            {game_option(), recipe_option(), set_option()},
            run_recipe};
}

}  // namespace nihilo
