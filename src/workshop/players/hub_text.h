// The lines and scores of Hub, the protocol of draughts engines. Nihilo reads and writes them on both sides:
// as an engine, and when it drives one in a match.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/score.h"

namespace nihilo {

/// A command, then `name=value` pairs and bare flags, as in `pos start moves="32-28 19-23"`. It points into
/// the line, which must outlive it. Of two fields with one name, the first counts.
class HubLine {
public:
    explicit HubLine(std::string_view line);

    std::string_view command() const { return command_; }
    bool has(std::string_view name) const { return fields_.contains(name); }
    /// Empty for a flag, or a field that is missing.
    std::string_view operator[](std::string_view name) const { return field(name).value; }
    /// The same, but a value without quotes runs to the end of the line.
    std::string_view with_spaces(std::string_view name) const { return field(name).with_spaces; }
    /// The last value has no closing quote, so the line may have been cut short.
    bool is_unfinished() const { return unfinished_; }

private:
    struct Field {
        std::string_view value;
        std::string_view with_spaces;
    };

    Field field(std::string_view name) const { return has(name) ? fields_.at(name) : Field{}; }

    std::string_view command_;
    std::map<std::string_view, Field> fields_;
    bool unfinished_ = false;
};

/// In quotes, if it needs them.
std::string hub_value(const std::string& text);

/// Hub counts in men, which are 100 points each. A win in N plies is 100 - N / 100, and clients read any size
/// above 90 in that way.
double to_hub_score(Score score);
/// No score for 100 or more, which would say that the game is already over.
Score from_hub_score(double men);

}  // namespace nihilo
