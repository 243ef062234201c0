#include "games/fairy/betza.h"

#include <algorithm>
#include <cstdlib>

#include "core/text.h"

namespace nihilo::fairy {
namespace {

using Gait = Step::Gait;

/// A capital letter: a leap of so many squares one way and so many across, in all directions. A letter with
/// two rows has the leaps of both.
struct Atom {
    char letter;
    int along;
    int across;
};

constexpr auto atoms = std::to_array<Atom>({
    {'W', 1, 0},
    {'F', 1, 1},
    {'D', 2, 0},
    {'N', 2, 1},
    {'A', 2, 2},
    {'H', 3, 0},
    {'C', 3, 1},
    {'L', 3, 1},
    {'Z', 3, 2},
    {'J', 3, 2},
    {'G', 3, 3},
    {'K', 1, 0},
    {'K', 1, 1},
    {'R', 1, 0},
    {'B', 1, 1},
    {'Q', 1, 0},
    {'Q', 1, 1},
});

bool is_among(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

/// One of an atom's eight images under turning and mirroring. Some of them coincide.
struct Image {
    int rightwards;  ///< 1 or -1.
    int forwards;
    bool steep;  ///< The longer part of the leap runs along the file.

    /// A direction is a pair of letters, and a single letter counts twice.
    bool lies_in(char first, char second) const {
        const char vertical = forwards > 0 ? 'f' : 'b';
        const char horizontal = rightwards > 0 ? 'r' : 'l';
        if (first == 'h') return second == (steep == (forwards == rightwards) ? 'r' : 'l');
        if (second == 'h') return first == vertical || first == horizontal;
        const char main = steep ? vertical : horizontal;
        const char other = steep ? horizontal : vertical;
        return (second == main || second == (steep ? 'v' : 's')) && (first == second || first == other);
    }
};

/// An atom, with the small letters before it and the repeat after it.
struct Term {
    std::string modifiers;                ///< Besides the directions.
    std::vector<std::string> directions;  ///< Two letters each.
    char atom = 0;
    bool repeats = false;
    int limit = 0;  ///< Of the repeats, or 0.

    bool says(char modifier) const { return is_among(modifier, modifiers); }
};

/// Removes the first term from `text`.
Result<Term> take_term(std::string_view& text) {
    Term term;
    while (!text.empty()) {
        const char letter = text[0];
        text.remove_prefix(1);
        const char next = text.empty() ? ' ' : text[0];
        if (is_among(letter, "mcpgnie ")) {
            term.modifiers += letter;
        } else if (is_among(letter, "fbvrlsh")) {
            const bool is_pair = next == letter || (is_among(letter, "fbvh") && is_among(next, "rlsh")) ||
                                 (is_among(letter, "rlsh") && is_among(next, "fbvh"));
            term.directions.push_back({letter, is_pair ? next : letter});
            if (is_pair) text.remove_prefix(1);
        } else if (is_among(letter, "WFDNAHCLZJGKRBQ")) {
            const bool has_limit = next >= '0' && next <= '9';
            term.atom = letter;
            term.repeats = has_limit || next == letter || is_among(letter, "RBQ");
            if (has_limit) term.limit = next - '0';
            if (has_limit || next == letter) text.remove_prefix(1);
            return term;
        } else {
            return Error{quote({&letter, 1}) + " is not a Betza letter that is supported here"};
        }
    }
    return Error{"small letters must be followed by a capital, which they modify"};
}

/// The step's gait and range, without its direction.
Result<Step> manner_of(const Term& term) {
    const bool hops = term.says('p') || term.says('g');
    if (term.says('i') && term.says('c')) return Error{"an initial move (i) cannot capture"};
    if (term.says('n') && (hops || term.repeats || !is_among(term.atom, "DNAZJ")))
        return Error{"only D, N, A and Z can be lame (n), and not as riders or hoppers"};
    if (term.repeats && !is_among(term.atom, "WFKRBQN")) return Error{"only W, F and N can repeat"};
    if (hops && (!term.repeats || term.atom == 'N')) return Error{"only R, B and Q can hop (p or g)"};
    if (term.says('g') && (term.says('p') || term.limit != 0))
        return Error{"a grasshopper (g) takes neither p nor a number"};
    if (hops && term.limit == 1) return Error{"a hop covers at least 2 squares"};

    Step step;
    if (term.repeats) step.range = term.limit == 0 ? Step::unlimited : term.limit;
    if (term.says('n')) step.gait = Gait::lame;
    if (hops) step.gait = term.says('p') ? Gait::hop : Gait::grasshop;
    return step;
}

Result<std::vector<Step>> steps_of(const Term& term) {
    const Result<Step> manner = manner_of(term);
    if (!manner) return manner.error();
    std::vector<Step> steps;
    const auto add = [&](const Atom& atom, std::string_view direction) {
        // On ranks and files alone there is no "forwards and to the side", so fs is f and s.
        const bool splits = atom.across == 0 && !is_among(term.atom, "KQ");
        for (int number = 0; number < 8; ++number) {
            const Image image{number & 1 ? 1 : -1, number & 2 ? 1 : -1, number < 4};
            const bool is_chosen =
                direction.empty() || (splits ? image.lies_in(direction[0], direction[0]) ||
                                                   image.lies_in(direction[1], direction[1])
                                             : image.lies_in(direction[0], direction[1]));
            if (!is_chosen) continue;
            steps.push_back({image.rightwards * (image.steep ? atom.across : atom.along),
                             image.forwards * (image.steep ? atom.along : atom.across), manner->gait,
                             manner->range});
        }
    };
    for (const std::string& direction :
         term.directions.empty() ? std::vector<std::string>(1) : term.directions) {
        const std::size_t before = steps.size();
        for (const Atom& atom : atoms) {
            if (atom.letter == term.atom) add(atom, direction);
        }
        if (steps.size() == before) return Error{quote(direction) + " is not a direction of that move"};
    }
    return steps;
}

/// Fairy-Stockfish keeps one leap, one ride and one hop for each direction, and a later one replaces it.
enum class Slot : std::uint8_t { leap, ride, hop };

struct SlotStep {
    Slot slot;
    Step step;
};

void put_step(std::vector<SlotStep>& list, const SlotStep& added) {
    std::erase_if(list, [&](const SlotStep& old) {
        return old.slot == added.slot && old.step.files == added.step.files &&
               old.step.ranks == added.step.ranks;
    });
    list.push_back(added);
}

/// What may lie on the way to a square, as bits: nothing, one piece just before it, or one further back.
enum Way : std::uint8_t { open_way = 1, close_hurdle = 2, far_hurdle = 4, any_way = 7 };

/// The ways in which a gait covers that many steps of a line.
int ways_along_line(Gait gait, int steps) {
    if (gait == Gait::ride) return steps == 1 ? any_way : open_way;
    if (gait == Gait::lame) return steps == 2 ? open_way : 0;
    return (steps >= 2 ? close_hurdle : 0) | (gait == Gait::hop && steps >= 3 ? far_hurdle : 0);
}

/// The ways in which the step reaches the square that lies `steps` times `unit` away.
int ways_to(const Step& step, const Step& unit, int steps) {
    if (step.range == 1 && step.files == steps * unit.files && step.ranks == steps * unit.ranks)
        return step.gait == Gait::ride ? any_way : open_way;
    const bool runs_there = step.files == unit.files && step.ranks == unit.ranks && step.range >= steps;
    return runs_there ? ways_along_line(step.gait, steps) : 0;
}

/// Fairy-Stockfish lets every gait that a piece has on its files reach every square that any of them could
/// reach there, and likewise on ranks, on diagonals and for knight's moves. True if that adds a move.
bool gaits_interfere(const std::vector<SlotStep>& list) {
    const auto shape = [](const Step& step) { return std::abs(step.files * step.ranks); };
    for (const auto& [slot, step] : list) {
        const bool is_lame_line = step.gait == Gait::lame && shape(step) % 4 == 0;
        const Step unit = is_lame_line ? Step{step.files / 2, step.ranks / 2} : step;
        const bool is_line = shape(unit) <= 1;
        if (slot == Slot::leap && step.gait == Gait::ride) continue;
        for (int steps = is_lame_line ? 2 : 1; steps <= (is_lame_line ? 2 : step.range); ++steps) {
            int meant = 0;
            int played = 0;
            for (const auto& [other_slot, other] : list) {
                meant |= ways_to(other, unit, steps);
                if (other.gait == Gait::lame) {
                    if (is_line && shape(other) == 4 * shape(unit))
                        played |= ways_along_line(other.gait, steps);
                } else if (other_slot != Slot::leap && shape(other) == shape(unit)) {
                    const bool same_axis = shape(unit) != 0 || (other.files == 0) == (unit.files == 0);
                    if (same_axis) played |= ways_along_line(other.gait, steps);
                }
            }
            if ((played & ~meant) != 0) return true;
        }
    }
    return false;
}

/// In an order that depends on the moves alone, and without a leap that a ride has too.
std::vector<Step> sorted_steps(const std::vector<SlotStep>& list) {
    std::vector<Step> steps;
    for (const SlotStep& each : list) {
        const Step& step = each.step;
        const bool is_covered = std::any_of(list.begin(), list.end(), [&](const SlotStep& other) {
            return other.step == Step{step.files, step.ranks, step.gait, other.step.range} &&
                   other.step.range > step.range;
        });
        const auto place = std::lower_bound(steps.begin(), steps.end(), step);
        if (!is_covered && (place == steps.end() || *place != step)) steps.insert(place, step);
    }
    return steps;
}

}  // namespace

Problem read_betza(std::string_view text, PieceSpec& piece) {
    std::vector<SlotStep> moves;
    std::vector<SlotStep> captures;
    std::vector<SlotStep> initial_moves;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view start = rest;
        const Result<Term> term = take_term(rest);
        const Result<std::vector<Step>> steps = term ? steps_of(*term) : term.error();
        if (!steps)
            return Error{"in " + quote(start.substr(0, start.size() - rest.size())) + ", " +
                         steps.error().message};
        const Slot slot = term->says('p') || term->says('g') ? Slot::hop
                          : term->repeats                    ? Slot::ride
                                                             : Slot::leap;
        for (const Step& step : *steps) {
            if (term->says('m') || !term->says('c'))
                put_step(term->says('i') ? initial_moves : moves, {slot, step});
            if (!term->says('i') && (term->says('c') || !term->says('m'))) put_step(captures, {slot, step});
        }
    }
    if (gaits_interfere(moves) || gaits_interfere(captures) || gaits_interfere(initial_moves)) {
        return Error{quote(text) +
                     " mixes riding, hopping or lame moves of different reach on one kind of line, "
                     "which is not supported"};
    }
    piece.moves = sorted_steps(moves);
    piece.captures = sorted_steps(captures);
    piece.initial_moves = sorted_steps(initial_moves);
    return std::nullopt;
}

}  // namespace nihilo::fairy
