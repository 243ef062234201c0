#include "cli/command.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdio>
#include <random>

#include "core/text.h"
#include "data/formats.h"
#include "data/game_list.h"
#include "nnue/network_file.h"
#include "players/nets.h"
#include "system/errors.h"
#include "system/letters.h"
#include "system/machine.h"
#include "system/units.h"

namespace nihilo {
namespace {

constexpr int max_threads = 1024;

template <class Parse>
auto parse_option(const Arguments& arguments, const std::string& name, Parse parse) {
    using Value = decltype(parse(std::string_view{}));
    try {
        return arguments.has(name) ? std::optional<Value>(parse(trim(arguments.text(name)))) : std::nullopt;
    } catch (const InputError& error) {
        throw InputError(name + ": " + error.what());
    }
}

template <class Number>
Number within(Number value, Number low, Number high) {
    if (value >= low && value <= high) return value;
    throw InputError(fmt::format("{} is outside {} to {}", value, low, high));
}

std::uint64_t parse_seed(std::string_view text) {
    std::uint64_t value = 0;
    const auto [end, error] =
        std::from_chars(text.data() + text.starts_with('+'), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) {
        throw InputError(quote(text) + " is not a whole number from 0 up");
    }
    return value;
}

/// The arguments that may be networks or data to read.
std::vector<std::string> possible_inputs(const Arguments& arguments) {
    std::vector<std::string> inputs;
    for (const std::string& name : arguments.names()) {
        if (name == "--out" || name == "OUT") continue;
        for (const std::string& value : arguments.list(name)) inputs.push_back(value);
    }
    return inputs;
}

/// A fault is left to whatever reads the file, if anything does.
const Rules* game_of_sound_file(const std::string& path) {
    try {
        return game_of_file(path);
    } catch (const InputError&) {
        return nullptr;
    }
}

}  // namespace

std::vector<std::string> Arguments::names() const {
    std::vector<std::string> given;
    given.reserve(values_.size());
    for (const auto& [name, values] : values_) given.push_back(name);
    return given;
}

std::vector<std::string> Arguments::list(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::string Arguments::text(const std::string& name, const std::string& otherwise) const {
    return has(name) ? values_.at(name).back() : otherwise;
}

std::optional<std::int64_t> Arguments::count(const std::string& name, std::int64_t low,
                                             std::int64_t high) const {
    return parse_option(*this, name, [&](std::string_view text) {
        const std::optional<std::int64_t> plain = parse_integer(text);
        return within(plain ? *plain : static_cast<std::int64_t>(parse_count(text)), low, high);
    });
}

std::optional<double> Arguments::number(const std::string& name, double low, double high) const {
    return parse_option(*this, name, [&](std::string_view text) {
        const std::optional<double> value = parse_decimal(text);
        if (!value) throw InputError(quote(text) + " is not a number");
        return within(*value, low, high);
    });
}

std::optional<double> Arguments::seconds(const std::string& name) const {
    return parse_option(*this, name, parse_duration);
}

std::optional<std::uint64_t> Arguments::bytes(const std::string& name) const {
    return parse_option(*this, name, parse_size);
}

void Arguments::require_one_of(const std::vector<std::string>& names) const {
    if (std::ranges::count_if(names, [&](const std::string& name) { return has(name); }) != 1) {
        throw InputError(fmt::format("give exactly one of {}", fmt::join(names, ", ")));
    }
}

const Rules& Arguments::rules(const std::string& name) const {
    const Result<const Rules*> named = has(name) ? look_up_game(text(name)) : Error{};
    if (named) return **named;
    if (const Rules* recorded = game_of_file(text(has(name) ? name : "--net"))) return *recorded;
    for (const std::string& input : possible_inputs(*this)) game_of_file(input);  // It may be the cause.
    throw InputError(has(name) ? named.error().message : "give GAME, or a network file as --net");
}

bool Arguments::names_game() const {
    return has("GAME") || (foreign() == Foreign::refuse && game_of_file(text("--net")) != nullptr);
}

std::string Arguments::net() const {
    const std::string game = text("GAME");
    const bool is_network = !has("--net") && has("GAME") && !look_up_game(game) &&
                            game_of_file(game) != nullptr && looks_like_network(InputFile(game).read(0, 64));
    return is_network ? game : text("--net", "default");
}

std::unique_ptr<Board> Arguments::board() const {
    if (!has("--fen")) return rules().start();
    std::unique_ptr<Board> board = require(rules().parse(text("--fen"), Notation::plain), "--fen");
    const std::string note(rules().position_note(text("--fen"), Notation::plain));
    if (!note.empty()) std::fprintf(stderr, "--fen: %s\n", note.c_str());
    return board;
}

Evaluation Arguments::evaluation() const {
    return find_evaluation(net(), rules(), foreign());
}

std::string Arguments::output(const std::string& may_replace) const {
    std::string out = text("--out");
    for (const auto& [name, values] : values_) {
        for (const std::string& value : values) {
            std::error_code no_such_file;
            if (name != "--out" && name != may_replace &&
                std::filesystem::equivalent(value, out, no_such_file)) {
                throw InputError(fmt::format("--out would overwrite {}, which is given as {}", out, name));
            }
        }
    }
    return out;
}

int Arguments::threads() const {
    return static_cast<int>(count("--threads", 1, max_threads).value_or(core_count()));
}

std::uint64_t Arguments::seed() const {
    return parse_option(*this, "--seed", parse_seed).value_or(1);
}

std::uint64_t fresh_seed() {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>(1, 999'999'999'999'999)(device);
}

Option game_option() {
    return {"GAME", "", "A game that `nihilo games` lists, a section of --rules, or a network file"};
}

Option optional_game_option() {
    return {"[GAME]", "", game_option().help + " (default: that of --net)"};
}

Option rules_option() {
    return {"--rules", "FILE...", "Add the games of a rules file, such as variants.ini"};
}

Option fen_option() {
    return {"--fen", "F", "The position, as FEN, PDN FEN or SFEN (default: the start)"};
}

Option net_option() {
    return {"--net", "NET", "A network file, random, material, classical, or default (the built-in network)"};
}

Option foreign_option() {
    return {"--foreign", "", "Allow a network that was trained for another game"};
}

Option force_option() {
    return {"--force", "", "Replace an existing output file, or another command's unfinished work on it"};
}

Option tuning_option() {
    return {"--tuning", "FILE",
            "The search's numbers, as `nihilo tune` writes them (default: the game's own)"};
}

Option threads_option() {
    return {"--threads", "N", "How many threads to use (default: every core)"};
}

Option recipe_option() {
    return {"--recipe", "NAME|FILE", "default, classic, distill, or a .toml file"};
}

Option set_option() {
    return {"--set", "KEY=VALUE...", "Change one knob of the recipe, such as train.lambda=0.7"};
}

Option seed_option() {
    return {"--seed", "N", "Where all randomness starts from (default: 1)"};
}

Answer run_command(const Command& command, const Arguments& arguments) {
    std::vector<std::string> sections;
    for (const std::string& file : arguments.list("--rules"))
        std::ranges::copy(add_rules_file(file), std::back_inserter(sections));
    // Where no game is named, the files decide, and they must not quietly overrule --rules.
    const bool files_decide =
        !arguments.has("GAME") && !arguments.has("--game") && !arguments.has("--foreign");
    for (const std::string& input : possible_inputs(arguments)) {
        const Rules* recorded = game_of_sound_file(input);
        if (recorded == nullptr || !files_decide || std::ranges::count(sections, recorded->info().name) == 0)
            continue;
        const Rules& given = *require(look_up_game(recorded->info().name));
        if (!suits(recorded->info().label(), given)) {
            throw InputError(fmt::format("{} is for {}; without --rules, its own are used", input,
                                         this_and_not_that(*recorded, given)));
        }
    }
    return command.run(arguments);
}

}  // namespace nihilo
