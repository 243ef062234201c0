// Named values from a recipe, read with checks. A bad one is an InputError that says where it was written.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace nihilo {

struct Knob {
    std::variant<bool, double, std::string, std::vector<double>> value;
    std::string source;  ///< Such as "mine.toml: line 4".

    bool is_built_in() const { return source.starts_with("the recipe "); }
    std::string to_toml() const;
};

/// By dotted key, such as "train.rate".
struct Knobs {
    std::map<std::string, Knob> values;

    bool has(const std::string& key) const { return values.contains(key); }
    bool flag(const std::string& key) const;
    double number(const std::string& key, double low, double high) const;
    std::int64_t count(const std::string& key, std::int64_t low, std::int64_t high) const;
    int integer(const std::string& key, int low, int high) const {
        return static_cast<int>(count(key, low, high));
    }
    std::uint64_t bytes(const std::string& key) const;
    double seconds(const std::string& key) const;
    const std::string& text(const std::string& key) const;
    std::vector<double> weights(const std::string& key) const;

    /// The value's place among `names`, which are in the enumeration's order.
    template <class Enumeration>
    Enumeration choice(const std::string& key, const std::vector<std::string_view>& names) const {
        return static_cast<Enumeration>(index_among(key, names));
    }

    [[noreturn]] void refuse(const std::string& key, std::string_view cause) const;

private:
    std::size_t index_among(const std::string& key, const std::vector<std::string_view>& names) const;
};

}  // namespace nihilo
