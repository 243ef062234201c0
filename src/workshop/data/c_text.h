// Pieces of C source, and a template to put them in.
#pragma once

#include <fmt/format.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"

namespace nihilo {

/// By name.
using TemplateValues = std::map<std::string, std::string, std::less<>>;

/// Replaces each @NAME@ by its value. The lines from "@if NAME" to its "@end" are kept only if that name has
/// a value, and those from "@if no_NAME" only if it has none.
std::string fill_template(std::string_view text, const TemplateValues& values);

/// The items with commas, in indented lines, for an initialiser.
std::string c_list(const std::vector<std::string>& items);

template <class Numbers>
std::string c_numbers(const Numbers& numbers) {
    std::vector<std::string> items;
    items.reserve(numbers.size());
    for (const auto number : numbers) items.push_back(std::to_string(number));
    return c_list(items);
}

/// Such a list, as one array in an array of arrays.
std::string c_braced(const std::string& list);

template <class Lists>
std::string c_lists_of_numbers(const Lists& lists) {
    std::vector<std::string> items;
    items.reserve(lists.size());
    for (const auto& list : lists) items.push_back(c_braced(c_numbers(list)));
    return fmt::format("{}", fmt::join(items, ",\n"));
}

/// A string literal that any text is safe in.
std::string c_string(std::string_view text);

/// Appends the bytes as one string literal, over as many lines as it needs.
void append_c_bytes(ByteSpan bytes, std::string& out);

/// The words as part of a constant's name: "promoted pawn" is PROMOTED_PAWN.
std::string c_constant_name(std::string_view words);

}  // namespace nihilo
