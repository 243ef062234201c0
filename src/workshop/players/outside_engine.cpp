#include "players/outside_engine.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "system/errors.h"
#include "system/units.h"

namespace nihilo {
namespace {

constexpr std::array<std::string_view, 3> protocol_names{"uci", "usi", "hub"};

std::vector<std::string> engine_fields(std::string_view text) {
    std::vector<std::string> fields(1);
    for (; !text.empty(); text.remove_prefix(1)) {
        if (text[0] == ',') {
            fields.emplace_back();
            continue;
        }
        if (text.starts_with("\\,")) text.remove_prefix(1);
        fields.back() += text[0];
    }
    std::erase_if(fields, [](const std::string& field) { return trim(field).empty(); });
    return fields;
}

void set_engine_field(OutsideEngine& engine, std::string_view key, const std::string& value) {
    constexpr std::string_view option_prefix = "option.";
    if (key == "cmd") {
        engine.program.words[0] = value;
    } else if (key == "arg") {
        engine.program.words.push_back(value);
    } else if (key == "dir") {
        engine.program.directory = value;
    } else if (key == "name") {
        engine.name = value;
    } else if (key == "grace") {
        engine.grace_seconds = parse_duration(value);
        if (engine.grace_seconds <= 0) throw InputError("grace must be more than zero");
    } else if (key == "proto") {
        engine.protocol = require(parse_protocol(value));
    } else if (key == "net-option") {
        engine.net_option = value;
    } else if (key == "net-file") {
        if (Path(value).has_parent_path()) throw InputError("net-file must be a name without a folder");
        engine.net_file = value;
    } else if (key == "net-check" || key == "game-check") {
        if (value != "true" && value != "false")
            throw InputError(std::string(key) + " must be true or false");
        (key == "net-check" ? engine.net_check : engine.game_check) = value == "true";
    } else if (key.starts_with(option_prefix)) {
        engine.options.emplace_back(key.substr(option_prefix.size()), value);
    } else {
        throw InputError(quote(key) +
                         " is not cmd, arg, dir, proto, option.NAME, name, grace or game-check, nor "
                         "net-option, net-file or net-check");
    }
}

}  // namespace

Result<Protocol> parse_protocol(std::string_view name) {
    const auto* found = std::ranges::find(protocol_names, lower_case(name));
    if (found == protocol_names.end()) return Error{quote(name) + " is not uci, usi or hub"};
    return static_cast<Protocol>(found - protocol_names.begin());
}

std::string_view protocol_name(Protocol protocol) {
    return protocol_names[static_cast<int>(protocol)];
}

bool describes_outside_engine(std::string_view text) {
    return std::ranges::any_of(engine_fields(text),
                               [](const std::string& field) { return trim(field).starts_with("cmd="); });
}

OutsideEngine parse_outside_engine(std::string_view text, Protocol default_protocol) try {
    OutsideEngine engine{.program = {.words = {""}}, .protocol = default_protocol};
    std::set<std::string> keys;
    for (const std::string& whole : engine_fields(text)) {
        const std::string_view field = trim(whole);
        const std::size_t equals = field.find('=');
        if (equals == field.npos)
            throw InputError(quote(field) + " is not KEY=VALUE; write \\, for a comma in a value");
        // It would reach the engine as a second command.
        if (field.find_first_of("\r\n") != field.npos) throw InputError(quote(field) + " holds a line break");
        const std::string key(trim(field.substr(0, equals)));
        if (key != "arg" && !keys.insert(key).second) throw InputError(quote(key) + " is given twice");
        set_engine_field(engine, key, std::string(trim(field.substr(equals + 1))));
    }
    if (engine.program.words[0].empty()) throw InputError("cmd names no program");
    return engine;
} catch (const InputError& error) {
    throw InputError(fmt::format("the engine {}: {}", quote(text), error.what()));
}

}  // namespace nihilo
