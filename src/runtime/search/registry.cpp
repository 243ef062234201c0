#include "search/registry.h"

#include <vector>

#include "games/list.h"

namespace nihilo {
namespace {

struct Registration {
    const GameType* type;
    WorkerMaker maker;
};

template <class... Games>
std::vector<Registration> registrations_of(GameList<Games...> /*games*/) {
    return {{&game_type<Games>, make_worker_of<Games>}...};
}

std::vector<Registration>& registrations() {
    static std::vector<Registration> all = registrations_of(BuiltInGames{});
    return all;
}

}  // namespace

void register_worker_maker(const GameType& type, WorkerMaker maker) {
    registrations().push_back({&type, maker});
}

std::unique_ptr<Worker> make_worker(const Rules& rules, SharedState& shared) {
    for (const auto& [type, maker] : registrations()) {
        if (type == &rules.type()) return maker(rules, shared);
    }
    return nullptr;
}

}  // namespace nihilo
