#include "data/c_text.h"

#include <algorithm>

#include "core/text.h"

namespace nihilo {
namespace {

constexpr std::size_t c_line_width = 110;

bool is_ascii_alphanumeric(char letter) {
    return (to_lower(letter) >= 'a' && to_lower(letter) <= 'z') || (letter >= '0' && letter <= '9');
}

}  // namespace

std::string fill_template(std::string_view text, const TemplateValues& values) {
    std::string out;
    std::vector<bool> conditions;
    for (const std::string_view line : split(text.substr(0, text.rfind('\n')), '\n')) {
        if (line.starts_with("@if ")) {
            const bool negated = line.starts_with("@if no_");
            conditions.push_back(values.contains(line.substr(negated ? 7 : 4)) != negated);
        } else if (line == "@end") {
            conditions.pop_back();
        } else if (std::find(conditions.begin(), conditions.end(), false) == conditions.end()) {
            bool is_name = false;
            for (const std::string_view part : split(line, '@')) {
                out += is_name ? std::string_view(values.at(std::string(part))) : part;
                is_name = !is_name;
            }
            out += '\n';
        }
    }
    return out;
}

std::string c_list(const std::vector<std::string>& items) {
    std::string text = "   ";
    std::size_t line_start = 0;
    for (const std::string& item : items) {
        if (text.size() - line_start + item.size() + 2 > c_line_width) {
            line_start = text.size() + 1;
            text += "\n   ";
        }
        text += ' ' + item + (&item == &items.back() ? "" : ",");
    }
    return text;
}

std::string c_braced(const std::string& list) {
    return "   {" + std::string(trim(list)) + "}";
}

std::string c_string(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const bool plain = is_ascii_alphanumeric(letter) || letter == '+';
        literal +=
            plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<std::uint8_t>(letter));
    }
    return literal + '"';
}

void append_c_bytes(ByteSpan bytes, std::string& out) {
    constexpr std::size_t bytes_per_line = 32;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (at % bytes_per_line == 0) out += at == 0 ? "\"" : "\"\n\"";
        // Every byte is escaped, so no digit follows a short escape.
        out += '\\';
        for (const int shift : {6, 3, 0}) {
            if (shift == 0 || bytes[at] >> shift != 0)
                out += static_cast<char>('0' + (bytes[at] >> shift & 7));
        }
    }
    out += '"';
}

std::string c_constant_name(std::string_view words) {
    std::string name;
    for (const char letter : words) {
        if (const auto byte = static_cast<std::uint8_t>(letter); byte >= 128) {
            name += fmt::format("{:X}", byte);
        } else if (letter >= 'a' && letter <= 'z') {
            name += static_cast<char>(letter - 'a' + 'A');
        } else {
            name += is_ascii_alphanumeric(letter) ? letter : '_';
        }
    }
    return name;
}

}  // namespace nihilo
