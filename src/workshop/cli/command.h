// A command of the program: its options as data, and a function from their values to an answer.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/answer.h"
#include "search/evaluation.h"
#include "system/console.h"
#include "system/files.h"

namespace nihilo {

struct Option {
    /// `--name` for an option. A positional argument is in capitals: `GAME`, `[GAME]` if optional, `FILE...`.
    std::string name;
    std::string value_name;  ///< Empty for a flag or a positional argument. With "...", it may be repeated.
    std::string help;
    bool required = false;
};

/// The values given, by option name (`GAME`, `FILE`, `--depth`). A bad one is an InputError that names it.
class Arguments {
public:
    /// Without a monitor, the command has the console's.
    explicit Arguments(std::map<std::string, std::vector<std::string>> values,
                       std::optional<Monitor> monitor = {})
        : values_(std::move(values)), monitor_(std::move(monitor)) {}

    /// All that a command says, shows or is stopped by goes through this, so that Python can call it too.
    Monitor monitor() const { return monitor_ ? *monitor_ : console_monitor(); }

    bool has(const std::string& name) const { return values_.contains(name); }
    std::vector<std::string> names() const;
    std::vector<std::string> list(const std::string& name) const;
    std::string text(const std::string& name, const std::string& otherwise = "") const;
    /// Takes `50k` and `2M` too.
    std::optional<std::int64_t> count(const std::string& name, std::int64_t low, std::int64_t high) const;
    std::optional<double> number(const std::string& name, double low, double high) const;
    std::optional<double> seconds(const std::string& name) const;
    std::optional<std::uint64_t> bytes(const std::string& name) const;
    /// Throws unless exactly one of the options was given.
    void require_one_of(const std::vector<std::string>& names) const;

    // The values of the common options below.
    /// A game's name, or a network or data file, which records its game. Without it, the game of --net.
    const Rules& rules(const std::string& name = "GAME") const;
    /// Whether GAME is given, or --net tells it.
    bool names_game() const;
    /// That of --game, or null.
    const Rules* optional_game() const { return has("--game") ? &rules("--game") : nullptr; }
    std::unique_ptr<Board> board() const;
    /// --net, or else GAME if that is a network file, or else `default`.
    std::string net() const;
    Evaluation evaluation() const;
    Foreign foreign() const { return has("--foreign") ? Foreign::allow : Foreign::refuse; }
    /// `--out`, which must not be the file of another argument, except of `may_replace`.
    std::string output(const std::string& may_replace = "") const;
    Existing existing() const { return has("--force") ? Existing::replace : Existing::refuse; }
    int threads() const;
    std::uint64_t seed() const;

private:
    std::map<std::string, std::vector<std::string>> values_;
    std::optional<Monitor> monitor_;
};

/// A seed that no earlier call has given, short enough to type and for any JSON reader to hold exactly.
std::uint64_t fresh_seed();

Option game_option();
/// For a command whose --net may tell the game.
Option optional_game_option();
Option rules_option();
Option fen_option();
Option net_option();
Option foreign_option();
Option force_option();
Option tuning_option();
Option threads_option();
Option seed_option();
Option recipe_option();
Option set_option();

struct Command {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Option> options;
    Answer (*run)(const Arguments&);
    bool has_json = true;  ///< False for a dialogue, which prints as it goes.
};

/// Adds the games of --rules, which every command takes, and those that the files given carry. Then runs it.
Answer run_command(const Command& command, const Arguments& arguments);

}  // namespace nihilo
