// What a command prints on standard output: text for people, or with `--json` one object.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace nihilo {

class Answer {
public:
    using Value =
        std::variant<std::int64_t, double, std::string, std::vector<std::int64_t>, std::vector<std::string>>;

    /// With a final newline.
    std::string text;

    void set(std::string key, Value value) { fields_.emplace_back(std::move(key), std::move(value)); }
    void set(std::string key, std::integral auto value) {
        set(std::move(key), Value(static_cast<std::int64_t>(value)));
    }
    void set_text(std::string key, std::string_view value) { set(std::move(key), Value(std::string(value))); }

    std::string json() const;
    /// A line for each key and its value, which serves as the text of a plain listing.
    std::string listing() const;

private:
    std::vector<std::pair<std::string, Value>> fields_;
};

}  // namespace nihilo
