#include "games/definitions/rulebook.h"

#include <algorithm>

#include "core/text.h"

namespace nihilo {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_control(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == 0x7F;
}

/// Names go into paths, protocols and records, so they hold nothing that means something there.
bool is_plain_name(std::string_view name) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_-+.";
    return !name.empty() && name.size() <= max_section_name_length && name[0] != '-' && name[0] != '.' &&
           lower_case(name).find_first_not_of(letters) == nowhere;
}

/// Removes the first line from `text`, and gives it without its comment and the spaces around. Tabs become
/// spaces, and so do the no-break spaces of text that was copied from a web page.
std::string take_line(std::string_view& text) {
    std::string line;
    bool in_comment = false;
    while (!text.empty()) {
        const bool is_wide_space = text.starts_with("\xC2\xA0");
        const char letter = is_wide_space || text[0] == '\t' ? ' ' : text[0];
        text.remove_prefix(is_wide_space || text.starts_with("\r\n") ? 2 : 1);
        if (letter == '\r' || letter == '\n') break;
        if (letter == '#' || letter == ';')
            in_comment = in_comment || line.empty() || line.back() == ' ' || line.back() == ']';
        if (!in_comment) line += letter;
        if (line == "\xEF\xBB\xBF") line.clear();  // Files that were joined have more than one such mark.
    }
    return std::string(trim(line));
}

Error fault_at(std::string_view source, int line, const std::string& cause) {
    return {std::string(source) + ":" + std::to_string(line) + ": " + cause};
}

/// Names the section as well as it can, even if the heading is at fault.
Problem read_heading(std::string_view line, Section& section) {
    const std::size_t end = line.find(']');
    const std::string_view names = line.substr(1, end - 1);
    const std::size_t colon = names.find(':');
    section.name = trim(names.substr(0, colon));
    if (colon != nowhere) section.parent = trim(names.substr(colon + 1));

    const auto fault = [&](const std::string& cause) {
        return fault_at(section.source, section.line, quote(line) + ": " + cause);
    };
    if (!is_plain_name(section.name)) {
        // Callers list names, so even this one must be fit to print.
        section.name.resize(std::min(section.name.size(), max_section_name_length));
        for (char& letter : section.name) {
            if (is_control(letter) || static_cast<unsigned char>(letter) > 0x7F) letter = '?';
        }
        return fault("a name is up to " + std::to_string(max_section_name_length) +
                     " of the letters a to z, digits and _ - + . and begins with a letter or a digit");
    }
    if (end == nowhere) return fault("the heading lacks its ]");
    if (line.find('=', end) != nowhere) return fault("a setting needs a line of its own");
    return std::nullopt;
}

Result<Setting> read_setting(std::string_view line, std::string_view source, int number) {
    const std::size_t equals = line.find('=');
    const std::string_view key = trim(line.substr(0, equals));
    if (equals == nowhere || !is_plain_name(key))
        return fault_at(source, number, quote(line) + " is neither `key = value` nor `[name:parent]`");
    if (std::any_of(line.begin(), line.end(), is_control))
        return fault_at(source, number, std::string(key) + ": the value holds a control character");
    return Setting{std::string(key), std::string(trim(line.substr(equals + 1))), number};
}

std::string text_of(const Section& section) {
    std::string text = "[" + section.name + (section.parent.empty() ? "" : ":") + section.parent + "]\n";
    for (const Setting& setting : section.settings)
        text += setting.key + (setting.value.empty() ? " =" : " = ") + setting.value + "\n";
    return text;
}

}  // namespace

Problem Rulebook::read(std::string_view text, std::string_view source) {
    const auto too_large = [&](std::size_t limit, const char* unit) {
        return Error{std::string(source) + ": a rules file may have at most " + std::to_string(limit) + unit};
    };
    if (text.size() > max_rules_file_bytes) return too_large(max_rules_file_bytes, " bytes");

    std::vector<Entry> added;
    for (int number = 1; !text.empty(); ++number) {
        const std::string line = take_line(text);
        if (line.empty()) continue;
        if (line[0] == '[') {
            if (added.size() == max_sections_in_file) return too_large(max_sections_in_file, " sections");
            Entry& entry = added.emplace_back(Entry{{.source = std::string(source), .line = number}, files_});
            entry.fault = read_heading(line, entry.section);
            continue;
        }
        Result<Setting> setting = read_setting(line, source, number);
        if (added.empty()) {
            // A title above the first section does no harm, but a setting there would be lost.
            if (setting) return fault_at(source, number, setting->key + ": it must follow a `[name:parent]`");
        } else if (setting) {
            added.back().section.settings.push_back(std::move(*setting));
        } else if (!added.back().fault) {
            added.back().fault = setting.error();
        }
    }
    if (added.empty())
        return Error{std::string(source) +
                     ": there is no section, which begins with a line like [mygame:chess]"};
    for (Entry& entry : added) entries_.push_back(std::move(entry));
    ++files_;
    return std::nullopt;
}

std::vector<std::string> Rulebook::names(int first_file) const {
    std::vector<std::string> names;
    for (const Entry& entry : entries_) {
        if (entry.file >= first_file &&
            std::find(names.begin(), names.end(), entry.section.name) == names.end())
            names.push_back(entry.section.name);
    }
    return names;
}

const Section* Rulebook::find(std::string_view name) const {
    const Entry* entry = find_before(name, entries_.data() + entries_.size());
    return entry ? &entry->section : nullptr;
}

Result<Definition> Rulebook::definition(std::string_view name) const {
    const Entry* entry = find_before(name, entries_.data() + entries_.size());
    if (!entry) return Error{"there is no section named " + quote(name)};
    const Section& own = entry->section;

    std::vector<const Entry*> lineage;  // The oldest first.
    while (true) {
        if (entry->fault) return *entry->fault;
        if (lineage.size() == max_sections_in_definition)
            return own.error("it has more than " + std::to_string(lineage.size() - 1) + " ancestors");
        lineage.insert(lineage.begin(), entry);
        const Section& child = entry->section;
        if (child.parent.empty()) break;
        entry = find_before(child.parent, entry);
        if (!entry)
            return child.error("its parent " + quote(child.parent) +
                               " is neither built in nor an earlier section");
    }

    Definition definition;
    for (const Entry* each : lineage) {
        if (Problem problem = check_repeats(*each, lineage)) return *problem;
        definition.sections.push_back(each->section);
        definition.text += (definition.text.empty() ? "" : "\n") + text_of(each->section);
    }
    if (definition.text.size() > max_definition_bytes)
        return own.error("with its ancestors it has more than " + std::to_string(max_definition_bytes) +
                         " bytes");
    return definition;
}

const Rulebook::Entry* Rulebook::find_before(std::string_view name, const Entry* end) const {
    for (const Entry* entry = end; entry != entries_.data();) {
        if ((--entry)->section.name == name) return entry;
    }
    return nullptr;
}

/// If a file has two sections of one name, nobody can tell which was meant, unless they are alike or one
/// builds on the other.
Problem Rulebook::check_repeats(const Entry& entry, std::span<const Entry* const> lineage) const {
    const Entry* twin = find_before(entry.section.name, &entry);
    if (!twin || twin->file != entry.file || text_of(twin->section) == text_of(entry.section) ||
        std::find(lineage.begin(), lineage.end(), twin) != lineage.end()) {
        return std::nullopt;
    }
    return entry.section.error("line " + std::to_string(twin->section.line) +
                               " begins another section of that name; rename or remove one");
}

}  // namespace nihilo
