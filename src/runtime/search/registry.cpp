#include "search/registry.h"

#include <array>
#include <vector>

#include "games/list.h"

namespace nihilo {
namespace {

struct Registration {
    const GameType* type;
    WorkerMaker maker;
};

template <class... Games>
constexpr auto registrations_of(GameList<Games...> /*games*/) {
    return std::array{Registration{&game_type<Games>, make_worker_of<Games>}...};
}

constexpr auto built_in_makers = registrations_of(BuiltInGames{});

std::vector<Registration>& added_makers() {
    static std::vector<Registration> added;
    return added;
}

}  // namespace

void register_worker_maker(const GameType& type, WorkerMaker maker) {
    added_makers().push_back({&type, maker});
}

std::unique_ptr<Worker> make_worker(const Rules& rules, SharedState& shared) {
    using Makers = std::span<const Registration>;
    for (const Makers makers : {Makers(built_in_makers), Makers(added_makers())}) {
        for (const auto& [type, maker] : makers) {
            if (type == &rules.type()) return maker(rules, shared);
        }
    }
    return nullptr;
}

}  // namespace nihilo
