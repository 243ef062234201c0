#include "cli/answer.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace nihilo {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Answer::Value& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
}

/// A file's name need not be UTF-8.
std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string Answer::json() const {
    Json object = Json::object();
    for (const auto& [key, value] : fields_) object[key] = to_json(value);
    return dump(object) + "\n";
}

std::string Answer::listing() const {
    std::string lines;
    for (const auto& [key, value] : fields_) {
        const auto* words = std::get_if<std::string>(&value);
        lines += fmt::format("{:<16}{}\n", key, words ? *words : dump(to_json(value)));
    }
    return lines;
}

}  // namespace nihilo
