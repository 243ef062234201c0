// The program's commands, run in this process with a task's monitor in place of the console's.
#include "cli/commands.h"

#include <mutex>

#include "run/folder.h"
#include "system/machine.h"
#include "task.h"

namespace nihilo::python {
namespace {

Command command_named(const std::string& name) {
    const std::vector<Command> commands = all_commands();
    const auto found = std::ranges::find(commands, name, &Command::name);
    if (found == commands.end()) throw InputError("there is no command " + name);
    return *found;
}

py::list options_of(const std::string& command) {
    py::list options;
    std::vector<Option> all = command_named(command).options;
    all.push_back(rules_option());
    for (const Option& option : all)
        options.append(py::make_tuple(option.name, option.value_name, option.required));
    return options;
}

/// Its one finding says that it has succeeded. Its result is the answer as JSON and as text, and until that
/// is taken, the journal stays.
std::unique_ptr<Task> start_command(const std::string& name,
                                    const std::map<std::string, std::vector<std::string>>& values) {
    return start_task([command = command_named(name), values](const TaskContext& context) -> Parcel {
        Answer given = run_command(command, Arguments(values, context.monitor));
        context.post_finding(parcel_of(nullptr));
        return [answer = std::move(given)] {
            py::tuple result = py::make_tuple(answer.json(), decoded(answer.text));
            answer.once_printed();
            return result;
        };
    });
}

/// Commands on other threads may be reading it by the time of a second call.
void set_program_once(const std::string& path) {
    static std::once_flag first;
    std::call_once(first, set_own_program, path);
}

}  // namespace

void bind_commands(py::module_& module) {
    module.def("options_of", options_of);
    module.def("start_command", start_command);
    module.def("set_program", set_program_once);
    module.def("network_name", [](int generation) { return RunFolder("").network(generation).string(); });
    module.def("read_log",
               [](const std::string& folder) { return to_json_lines(RunFolder(folder).read_log()); });
}

}  // namespace nihilo::python
