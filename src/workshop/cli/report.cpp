#include "report/report.h"

#include "cli/commands.h"
#include "cli/triviality_answer.h"
#include "report/diagnosis.h"

namespace nihilo {
namespace {

Answer run_report(const Arguments& arguments) {
    const RunFolder folder(arguments.text("DIR"));
    const RunLog log = folder.read_log();
    write_report(folder, log);
    const std::string stall = diagnose_stall(log);
    Answer answer;
    answer.set_text("report", folder.report().string());
    answer.set_text("stall", stall);
    if (const std::optional<Triviality> trivial = triviality_of(folder.game_of(log).info(), log)) {
        set_triviality(answer, *trivial);
        answer.text = trivial->text + "\n";
    }
    answer.text += (stall.empty() ? "" : stall + "\n") + "Written to " + folder.report().string() + "\n";
    return answer;
}

}  // namespace

Command report_command() {
    return {"report",
            "Write a run's report.html afresh",
            "nihilo report runs/chess",
            {{"DIR", "", "The run folder"}},
            run_report};
}

}  // namespace nihilo
