#include "games/fairy/movement.h"

#include <algorithm>
#include <cstdlib>

#include "core/fixed_list.h"

namespace nihilo::fairy {
namespace {

int sign(int number) {
    return int{number > 0} - int{number < 0};
}

bool is_on_board(const Spec& spec, int file, int rank) {
    return file >= 0 && file < spec.files && rank >= 0 && rank < spec.ranks;
}

/// The squares that repeating a step lands on, in order, as far as its range and the board go.
FixedList<Square, max_board_width> walk(const Spec& spec, int from, Step step) {
    FixedList<Square, max_board_width> squares;
    int file = spec.file_of(from) + step.files;
    int rank = spec.rank_of(from) + step.ranks;
    while (is_on_board(spec, file, rank) && squares.size() < std::min(step.range, Step::unlimited)) {
        squares.push_back(spec.square_at(file, rank));
        file += step.files;
        rank += step.ranks;
    }
    return squares;
}

SquareSet lame_path(const Spec& spec, int from, Square to) {
    SquareSet path{};
    for (int square = from; square != to;) {
        const int files = spec.file_of(to) - spec.file_of(square);
        const int ranks = spec.rank_of(to) - spec.rank_of(square);
        if (std::abs(files) >= std::abs(ranks)) square += sign(files);
        if (std::abs(ranks) >= std::abs(files)) square += sign(ranks) * spec.files;
        path |= only(square);
    }
    return path & ~only(to);
}

/// `passed` holds the squares that earlier repeats of the step landed on.
void add_target(const Spec& spec, Movement& movement, Step step, int from, Square to, SquareSet passed) {
    const bool adjacent = std::abs(step.files) <= 1 && std::abs(step.ranks) <= 1;
    const bool straight = step.files == 0 || step.ranks == 0;
    if (step.gait == Step::Gait::hop || step.gait == Step::Gait::grasshop) {
        (step.gait == Step::Gait::hop ? movement.hops : movement.grasshops).add(from, only(to));
        movement.hopping = movement.unusual = true;
    } else if (step.gait == Step::Gait::lame || (passed && !adjacent)) {
        const SquareSet path = step.gait == Step::Gait::lame ? lame_path(spec, from, to) : passed;
        movement.detours[from].push_back({path, to});
        movement.unusual = true;
    } else if (passed) {
        movement.slides.add(from, only(to));
        (straight ? movement.straight : movement.diagonal) = true;
    } else {
        movement.leaps.add(from, only(to));
        const bool jumps_along_line = !adjacent && (straight || std::abs(step.files) == std::abs(step.ranks));
        movement.unusual = movement.unusual || jumps_along_line;
    }
    movement.reach.add(from, only(to));
}

}  // namespace

Geometry::Geometry(const Spec& spec) {
    constexpr std::array<Step, line_count> upwards{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
    for (int from = 0; from < spec.squares(); ++from) {
        board |= only(from) & ~spec.walls;
        files[spec.file_of(from)] |= only(from);
        ranks[spec.rank_of(from)] |= only(from);
        if ((spec.file_of(from) + spec.rank_of(from)) % 2 == 0) dark |= only(from);
        for (int ray = 0; ray < 2 * line_count; ++ray) {
            const int way = ray < line_count ? 1 : -1;
            const Step up = upwards[ray % line_count];
            SquareSet passed{};
            for (const Square to :
                 walk(spec, from, {way * up.files, way * up.ranks, up.gait, Step::unlimited})) {
                if (!passed) ring.add(from, only(to));
                between[from].add(to, passed);
                passed |= only(to);
            }
            rays[from].add(ray, passed);
            lines.add(from, passed);
        }
    }
    last_file = files[spec.files - 1];
}

void Movement::compile(const Spec& spec, Side side, std::span<const Step> steps, const BySquare& targets) {
    const int way = side == white ? 1 : -1;
    for (const Step& given : steps) {
        const Step step{way * given.files, way * given.ranks, given.gait,
                        given.gait == Step::Gait::lame ? 1 : given.range};
        for (int from = 0; from < spec.squares(); ++from) {
            SquareSet passed{};
            for (const Square to : walk(spec, from, step)) {
                if (targets.has(from, to)) add_target(spec, *this, step, from, to, passed);
                passed |= only(to);
            }
        }
    }
}

}  // namespace nihilo::fairy
