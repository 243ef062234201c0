#include "games/fairy/survey.h"

#include "games/fairy/attacks.h"

namespace nihilo::fairy {

template <class Set>
void Survey::survey(const Tables& tables, const Position& position) {
    const Side them = opponent(position.mover);
    const Set occupied = as<Set>(position.occupied);
    Set so_far{};
    int tier = 0;
    for (int i = 0; i < tables.kinds; ++i) {
        const Kind kind = tables.by_worth[i];
        if (tables.tiers[kind] != tier) sets_.add(++tier, widened(so_far));
        so_far |= attacks_of_all(tables, position, them, kind, occupied);
    }
    sets_.add(attacked, widened(so_far));

    const Square royal = position.anchors[index(them)];
    checking_ = &tables.sources[index(position.mover)][royal];
    if (tables.anchor != no_kind && position.pieces<Set>(them, tables.anchor))
        sets_.add(open_to_royal,
                  widened(tables.geometry.seen(royal, occupied) | ~tables.geometry.lines.at<Set>(royal)));
}

Survey::Survey(const Tables& tables, const Position& position) : tiers_(&tables.tiers) {
    if (tables.wide) {
        survey<SquareSet>(tables, position);
    } else {
        survey<Bits>(tables, position);
    }
}

}  // namespace nihilo::fairy
