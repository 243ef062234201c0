// The program's commands, each in a file of its name.
#pragma once

#include "cli/command.h"

namespace nihilo {

Command bootstrap_command();
Command selfplay_command();
Command train_command();
Command match_command();
Command sprt_command();
Command engine_command();
Command play_command();
Command analyse_command();
Command eval_command();
Command games_command();
Command moves_command();
Command perft_command();
Command bench_command();
Command genfens_command();
Command inspect_command();
Command convert_command();
Command report_command();
Command recipe_command();
Command tune_command();
Command job_command();

inline std::vector<Command> all_commands() {
    return {bootstrap_command(), selfplay_command(), train_command(),  match_command(),   sprt_command(),
            tune_command(),      engine_command(),   play_command(),   analyse_command(), eval_command(),
            games_command(),     moves_command(),    perft_command(),  bench_command(),   genfens_command(),
            inspect_command(),   convert_command(),  report_command(), recipe_command(),  job_command()};
}

}  // namespace nihilo
