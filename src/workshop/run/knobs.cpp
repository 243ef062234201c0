#include "run/knobs.h"

#include <fmt/core.h>

namespace nihilo {

void Knobs::fill(const std::vector<KnobRow>& rows) const {
    for (const KnobRow& row : rows) {
        try {
            row.set(values.at(row.key).value);
        } catch (const InputError& error) {
            refuse(row.key, error.what());
        }
    }
}

void Knobs::refuse(const std::string& key, std::string_view cause) const {
    throw InputError(fmt::format("{}: {}: {}", values.at(key).source, key, cause));
}

}  // namespace nihilo
