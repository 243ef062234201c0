#include "cli/answer.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace nihilo {
namespace {

using Json = nlohmann::ordered_json;

Json object_of(const Answer& answer);

struct ToJson {
    Json operator()(const auto& held) const { return Json(held); }
    Json operator()(const std::vector<Answer>& items) const {
        Json list = Json::array();
        for (const Answer& item : items) list.push_back(object_of(item));
        return list;
    }
};

Json to_json(const Answer::Value& value) {
    return std::visit(ToJson{}, value);
}

Json object_of(const Answer& answer) {
    Json object = Json::object();
    for (const auto& [key, value] : answer.fields()) object[key] = to_json(value);
    return object;
}

/// A file's name need not be UTF-8.
std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

void Answer::add_list(std::string key, std::vector<Answer> items) {
    for (const Answer& item : items) text += item.text;
    set(std::move(key), std::move(items));
}

std::string Answer::json() const {
    return dump(object_of(*this)) + "\n";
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
