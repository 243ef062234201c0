// The settings that a client may list and change. Each protocol names them and spells the list its own way.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "protocols/session.h"

namespace nihilo {

struct EngineOption {
    enum class Type : std::uint8_t { flag, number, file, choice, button };

    std::string name;
    Type type;
    std::string initial;
    std::function<void(std::string_view)> set;  ///< Throws an InputError for a bad value.
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::function<std::vector<std::string>()> choices;  ///< They may change between two greetings.
};

EngineOption flag_option(std::string name, bool initial, std::function<void(bool)> set);
EngineOption number_option(std::string name, std::int64_t initial, std::int64_t low, std::int64_t high,
                           std::function<void(std::int64_t)> set);

enum class CommonOption : std::uint8_t {
    table_megabytes,
    threads,
    variations,
    ponder,
    overhead,
    variant,
    rules_file,
    net,
    level,
    strength,
    seed,
    chances,
    raw_scores,
    clear_table
};

/// One of the options that the protocols share. The session must outlive it.
EngineOption session_option(std::string name, CommonOption option, Session& session);

/// One for each of the search's numbers. The session must outlive them.
std::vector<EngineOption> parameter_options(Session& session);

/// Names match whatever their case, spaces, hyphens and underscores, with or without `USI_` before them.
/// Null if none does.
const EngineOption* find_option(std::span<const EngineOption> options, std::string_view name);

/// A value that is refused changes nothing, and throws an InputError that names the option.
void set_option(const EngineOption& option, std::string_view value);

/// A limit of a search. It drops any fraction, and is small enough that a few can be added up. Text that is
/// no number throws an InputError that names the field.
std::int64_t whole_number(std::string_view text, std::string_view field);

}  // namespace nihilo
