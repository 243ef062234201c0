#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <cstdio>

#include "core/text.h"
#include "system/errors.h"
#include "system/machine.h"

namespace nihilo {
namespace {

enum Status : std::uint8_t { done, failed, bad_input };

void declare(CLI::App& app, const Option& option) {
    if (option.name.starts_with("--") && option.value_name.empty()) {
        app.add_flag(option.name)->description(option.help);
    } else if (option.name.starts_with("--")) {
        app.add_option(option.name)
            ->description(option.help)
            ->type_name(option.value_name)
            ->required(option.required)
            ->multi_option_policy(option.value_name.ends_with("...") ? CLI::MultiOptionPolicy::TakeAll
                                                                     : CLI::MultiOptionPolicy::Throw);
    } else {
        const bool optional = option.name.starts_with('[');
        const std::string name = option.name.substr(optional, option.name.find_first_of(".]") - optional);
        CLI::Option* positional = app.add_option(name)->description(option.help)->required(!optional);
        if (option.name.find("...") != std::string::npos) positional->expected(1, -1)->allow_extra_args();
    }
}

void declare(CLI::App& app, const Command& command) {
    CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
    subcommand.footer("Example:\n  " + command.example);
    for (const Option& option : command.options) declare(subcommand, option);
    declare(subcommand, rules_option());
    if (command.has_json)
        declare(subcommand, Option{"--json", "", "Print one JSON object, and nothing else"});
}

Arguments arguments_of(const CLI::App& subcommand) {
    std::map<std::string, std::vector<std::string>> values;
    for (const CLI::Option* option : subcommand.get_options()) {
        if (option->count() > 0) values[option->get_name()] = option->results();
    }
    return Arguments(std::move(values));
}

Status print(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
        return done;
    std::perror("nihilo: cannot write the output");
    return failed;
}

Status complain(Status status, const std::string& message, bool json) {
    std::fprintf(stderr, "nihilo: %s\n", message.c_str());
    Answer answer;
    answer.set_text("error", message);
    if (json) print(answer.json());
    return status;
}

Status parse_and_run(const std::vector<Command>& commands, std::vector<std::string> words, bool json) {
    CLI::App app("Nihilo takes a board game from its rules alone to a strong engine.", "nihilo");
    app.allow_windows_style_options(false);  // Or a path that begins with a slash is an option there.
    app.set_version_flag("--version", "nihilo " NIHILO_VERSION);
    std::string examples = "Examples:";
    for (const Command& command : commands) {
        declare(app, command);
        examples += "\n  " + command.example;
    }
    app.footer(examples);
    if (words.empty()) return print(app.help());

    const auto command = std::ranges::find(commands, words[0], &Command::name);
    if (command == commands.end() && !words[0].starts_with('-')) {
        throw InputError("unknown command " + quote(words[0]) + "; `nihilo --help` lists them");
    }
    app.require_subcommand(1);
    try {
        std::ranges::reverse(words);
        app.parse(words);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return done;
    } catch (const CLI::ParseError& error) {
        const std::string name = command == commands.end() ? "" : command->name + " ";
        throw InputError(error.what() + ("; see `nihilo " + name + "--help`"));
    }
    const CLI::App& chosen = *app.get_subcommands().front();
    const Answer answer =
        run_command(*std::ranges::find(commands, chosen.get_name(), &Command::name), arguments_of(chosen));
    const Status status = print(json ? answer.json() : answer.text);
    if (status == done) answer.once_printed();
    return status;
}

/// OpenBench gives "genfens N seed S book B" as one argument, and then "quit".
std::vector<std::string> from_openbench(std::string_view line) {
    std::vector<std::string> words;
    for (const std::string_view word : split_words(line)) {
        const bool names_option = !words.empty() && words.size() % 2 == 0;
        words.push_back((names_option ? "--" : "") + std::string(word));
    }
    return words;
}

}  // namespace

int run_command_line(const std::vector<Command>& commands, std::vector<std::string> words) {
    // A GUI starts an engine with no arguments.
    if (words.empty() && !input_is_terminal()) words = {"engine"};
    if (!words.empty() && words[0].starts_with("genfens ")) words = from_openbench(words[0]);
    if (!words.empty() && words[0] == "analyze") words[0] = "analyse";
    // Hub GUIs start an engine with this one argument.
    if (!words.empty() && words[0] == "hub") words.insert(words.begin(), {"engine", "--protocol"});
    const bool json = std::ranges::count(words, "--json") > 0;
    try {
        return parse_and_run(commands, std::move(words), json);
    } catch (const InputError& error) {
        return complain(bad_input, error.what(), json);
    } catch (const std::bad_alloc&) {
        return complain(failed, "out of memory", json);
    } catch (const std::exception& error) {
        return complain(failed, error.what(), json);
    }
}

}  // namespace nihilo
