// What a command prints on standard output: text for people, or with `--json` one object.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace nihilo {

class Answer {
public:
    using Value = std::variant<std::int64_t, std::uint64_t, double, std::string, std::vector<std::int64_t>,
                               std::vector<double>, std::vector<std::string>, std::vector<Answer>>;
    using Fields = std::vector<std::pair<std::string, Value>>;

    /// With a final newline.
    std::string text;
    /// Runs only if the answer was printed. Until then, a command keeps what it needs to give it again.
    std::function<void()> once_printed = [] {};

    void set(std::string key, Value value) { fields_.emplace_back(std::move(key), std::move(value)); }
    template <std::integral Integer>
    void set(std::string key, Integer value) {
        using Wide = std::conditional_t<std::is_signed_v<Integer>, std::int64_t, std::uint64_t>;
        set(std::move(key), Value(static_cast<Wide>(value)));
    }
    void set_text(std::string key, std::string_view value) { set(std::move(key), Value(std::string(value))); }
    /// Sets a list of objects, and adds their texts to this one's.
    void add_list(std::string key, std::vector<Answer> items);

    const Fields& fields() const { return fields_; }
    std::string json() const;
    /// A line for each key and its value, which serves as the text of a plain listing.
    std::string listing() const;

private:
    Fields fields_;
};

}  // namespace nihilo
