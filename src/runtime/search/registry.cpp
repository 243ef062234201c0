#include "search/registry.h"

#include <vector>

#include "games/list.h"

namespace nihilo {
namespace {

struct Registration {
    const std::type_info* rules_type;
    WorkerMaker maker;
};

template <class... Games>
std::vector<Registration> registrations_of(GameList<Games...> /*games*/) {
    return {{&typeid(built_in_rules<Games>()), make_worker_of<Games>}...};
}

std::vector<Registration>& registrations() {
    static std::vector<Registration> all = registrations_of(BuiltInGames{});
    return all;
}

}  // namespace

void register_worker_maker(const std::type_info& rules_type, WorkerMaker maker) {
    registrations().push_back({&rules_type, maker});
}

std::unique_ptr<Worker> make_worker(const Rules& rules, SharedState& shared) {
    for (const auto& [rules_type, maker] : registrations()) {
        if (*rules_type == typeid(rules)) return maker(rules, shared);
    }
    return nullptr;
}

}  // namespace nihilo
