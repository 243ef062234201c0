#include "games/draughts/defined/key_reader.h"

#include "core/text.h"

namespace nihilo::draughts {
namespace {

constexpr std::string_view shared_keys = "maxFile maxRank startFen nMoveRule nFoldRule title recordVariant";
constexpr std::string_view own_keys =
    "board darkA1 menRows emptyRows firstMove menCaptureBackward menCaptureKings orthogonalCaptures "
    "removeAtOnce flyingKings kingLanding kingsTurnBack crowning capturePriority kingMoveLimit goal "
    "kingsAgainstKing endingDraws notation firstSquare captureSign winPoints hubName";

constexpr std::size_t max_label_bytes = 100;

bool is_among(std::string_view words, std::string_view word) {
    const auto all = split_words(words);
    return std::find(all.begin(), all.end(), word) != all.end();
}

std::string unknown_key_cause(std::string_view key) {
    for (const std::string_view keys : {shared_keys, own_keys}) {
        if (const auto place = place_among(keys, key))
            return "unknown key; write " + std::string(split_words(keys)[*place]);
    }
    return "unknown key for draughts; docs/rules-draughts.md lists the keys";
}

}  // namespace

std::optional<int> place_among(std::string_view words, std::string_view word) {
    int place = 0;
    for (const std::string_view candidate : split_words(words)) {
        if (lower_case(candidate) == lower_case(word)) return place;
        ++place;
    }
    return std::nullopt;
}

bool is_draughts_key(std::string_view key) {
    return is_among(own_keys, key);
}

KeyReader::KeyReader(const Definition& definition) : definition_(definition) {
    for (const Section& section : definition.sections) {
        for (const Setting& setting : section.settings) {
            if (!is_draughts_key(setting.key) && !is_among(shared_keys, setting.key)) {
                refuse({&section, &setting}, unknown_key_cause(setting.key));
                return;
            }
            const Setting* first = section.settings.data();
            while (first->key != setting.key) ++first;
            if (first->value != setting.value)
                refuse({&section, &setting},
                       "line " + std::to_string(first->line) + " gives it another value");
        }
    }
}

KeyReader::Found KeyReader::find(std::string_view key) const {
    Found found;
    for (const Section& section : definition_.sections) {
        for (const Setting& setting : section.settings) {
            if (setting.key == key) found = {&section, &setting};
        }
    }
    return found;
}

bool KeyReader::flag(std::string_view key, bool usual) {
    return find(key) ? choice(key, "true false") == 0 : usual;
}

int KeyReader::number(std::string_view key, int usual, int least, int most) {
    const Found found = find(key);
    if (!found) return usual;
    const auto value = parse_integer(found.setting->value);
    if (value && *value >= least && *value <= most) return static_cast<int>(*value);
    refuse(found, "expected a number from " + std::to_string(least) + " to " + std::to_string(most) +
                      ", not " + quote(found.setting->value));
    return usual;
}

int KeyReader::choice(std::string_view key, std::string_view words) {
    const Found found = find(key);
    if (!found) return 0;
    if (const auto place = place_among(words, found.setting->value)) return *place;
    std::string expected;
    for (const std::string_view word : split_words(words)) {
        if (!expected.empty()) expected += word == split_words(words).back() ? " or " : ", ";
        expected += word;
    }
    refuse(found, "expected " + expected + ", not " + quote(found.setting->value));
    return 0;
}

std::vector<std::string_view> KeyReader::list(std::string_view key) const {
    std::vector<std::string_view> words;
    const Found found = find(key);
    if (!found) return words;
    for (const std::string_view part : split(found.setting->value, ',')) {
        for (const std::string_view word : split_words(part)) words.push_back(word);
    }
    return words;
}

std::string KeyReader::label(std::string_view key, const std::string& usual) {
    const Found found = find(key);
    if (found.section != &definition_.sections.back() || found.setting->value.empty()) return usual;
    const std::string& text = found.setting->value;
    const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
    if (text.size() > max_label_bytes || std::any_of(text.begin(), text.end(), is_control)) {
        refuse(found, "expected plain text of at most " + std::to_string(max_label_bytes) + " bytes");
    }
    return text;
}

void KeyReader::refuse(std::string_view keys, const std::string& cause) {
    Found last;
    for (const Section& section : definition_.sections) {
        for (const Setting& setting : section.settings) {
            if (is_among(keys, setting.key)) last = {&section, &setting};
        }
    }
    refuse(last, cause);
}

void KeyReader::refuse(Found found, const std::string& cause) {
    if (problem_) return;
    problem_ = found ? found.section->error(*found.setting, cause) : definition_.sections.back().error(cause);
}

}  // namespace nihilo::draughts
