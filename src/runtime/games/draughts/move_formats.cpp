#include "games/draughts/move_formats.h"

#include <algorithm>

#include "core/text.h"
#include "games/draughts/captures.h"
#include "games/draughts/moves.h"
#include "games/draughts/squares.h"

namespace nihilo::draughts {
namespace {

/// One way to play a move.
struct Route {
    std::vector<Square> landings;  ///< Between two jumps on one line, the square right behind the first.
    std::vector<Square> victims;   ///< In the order taken.
};

Route route_to(const Jump& last) {
    Route route;
    for (const Jump* jump = &last; jump->previous != nullptr; jump = jump->previous) {
        route.landings.insert(route.landings.begin(), jump->landing);
        route.victims.insert(route.victims.begin(), lowest_square(jump->captured ^ jump->previous->captured));
    }
    return route;
}

/// Those that the capture priorities allow. A legal move has at least one.
std::vector<Route> routes_of(const Variant& variant, const Position& position, Move move) {
    if (move.captured == 0) return {Route{{move.to}, {}}};
    std::vector<Route> found;
    std::int64_t best_merit = 0;
    auto keep = [&](Move candidate, std::int64_t merit, const Jump& last) {
        if (candidate != move || merit < best_merit) return;
        if (merit > best_merit) found.clear();
        best_merit = merit;
        found.push_back(route_to(last));
    };
    RouteFinder<AnyVariant, decltype(keep)>(variant, position, move.from, keep).run();
    return found;
}

/// A move as it was written.
struct Written {
    Square from;
    Square to;
    std::vector<Square> between;  ///< Landing squares in PDN, captured pieces in Hub.
};

/// A legal move with the written ends.
struct Candidate {
    Move move;
    std::vector<Route> routes;
};

enum class Fit : std::uint8_t { none, in_part, in_full };

/// Cuts text into square names. Signs and spaces between them are optional, and a number has two digits at
/// most.
std::vector<std::string_view> square_words(std::string_view text) {
    text = trim(text);
    text = text.substr(0, text.find_last_not_of("!?*() \t") + 1);
    std::vector<std::string_view> words;
    while (!text.empty()) {
        std::size_t length = is_digit(text.front()) ? 0 : 1;
        for (int digits = 0; digits < 2 && length < text.size() && is_digit(text[length]); ++digits) ++length;
        words.push_back(text.substr(0, length));
        text = trim(text.substr(length));
        if (text.size() > 1 && text.find_first_of("-xX:") == 0) text = trim(text.substr(1));
    }
    return words;
}

Result<Written> read_move(const Variant& variant, std::string_view text, bool hub) {
    std::vector<Square> squares;
    for (const std::string_view word : square_words(text)) {
        const auto square = hub ? parse_hub_square(variant, word) : parse_square(variant, word);
        if (!square)
            return Error{quote(text) + " is not a move: " + quote(word) + " is not a playing square"};
        squares.push_back(*square);
    }
    if (squares.size() < 2) return Error{quote(text) + " is not a move: it needs at least two squares"};
    if (hub) return Written{squares[0], squares[1], {squares.begin() + 2, squares.end()}};
    return Written{squares.front(), squares.back(), {squares.begin() + 1, squares.end() - 1}};
}

/// Where the piece may stand after a jump: anywhere short of the next victim, if that lies straight ahead.
Bits landing_choices(const Variant& variant, const Route& route, std::size_t jump) {
    const Grid& grid = variant.grid;
    const Square victim = route.victims[jump];
    const Bits landing = bit(route.landings[jump]);
    const Bits next_victim = bit(route.victims[jump + 1]);
    if (variant.landing == Landing::behind) return landing;
    for (Direction direction = 0; direction < variant.capture_direction_count(); ++direction) {
        const Bits ray = grid.ray(victim, direction);
        if ((ray & landing) != 0 && (ray & next_victim) != 0)
            return grid.slide(victim, direction, next_victim);
    }
    return landing;
}

Fit fit_of_path(const Variant& variant, const Written& written, const Candidate& candidate) {
    for (const Route& route : candidate.routes) {
        const std::size_t stops = route.landings.size() - 1;
        std::size_t matched = 0;
        for (std::size_t jump = 0; jump < stops && matched < written.between.size(); ++jump) {
            if ((landing_choices(variant, route, jump) & bit(written.between[matched])) != 0) ++matched;
        }
        if (matched == written.between.size()) return matched == stops ? Fit::in_full : Fit::in_part;
    }
    return Fit::none;
}

Fit fit_of_victims(const Written& written, Move move) {
    Bits listed = 0;
    for (const Square victim : written.between) listed |= bit(victim);
    if (listed == move.captured) return Fit::in_full;
    return listed == 0 ? Fit::in_part : Fit::none;
}

std::string hub_text(const Variant& variant, Move move) {
    std::vector<int> victims;
    for (const Square victim : EachSquare{move.captured}) victims.push_back(hub_number(variant, victim));
    std::sort(victims.begin(), victims.end());
    std::string text = std::to_string(hub_number(variant, move.from)) + (victims.empty() ? '-' : 'x') +
                       std::to_string(hub_number(variant, move.to));
    for (const int victim : victims) text += 'x' + std::to_string(victim);
    return text;
}

std::string pdn_text(const Variant& variant, Move move, const std::vector<Square>& landings) {
    std::string text = square_name(variant, move.from);
    for (const Square landing : landings) {
        text += (move.captured == 0 ? '-' : variant.capture_sign) + square_name(variant, landing);
    }
    return text;
}

/// The rule that most likely forbids a move from that square, as the end of a message.
std::string duty(const Variant& variant, const Position& position, Square from) {
    if (position.must_capture) {
        if (variant.priority == free_choice) return ": a complete capture is compulsory";
        return variant.priority == most_pieces ? ": the capture of the most pieces is compulsory"
                                               : ": the capture with the highest priority is compulsory";
    }
    const KingRun run = position.king_runs[index(position.mover)];
    if (variant.king_run_limit == 0 || run.steps() < variant.king_run_limit || run.king() != from) return "";
    return ": that king has made as many moves in a row as it may";
}

/// The one candidate that fits best. A full form wins, since it can be the short form of a longer capture.
Result<Move> choose_move(const Variant& variant, std::string_view text, bool hub, const Written& written,
                         const std::vector<Candidate>& candidates, const Position& position) {
    Fit best = Fit::none;
    std::vector<const Candidate*> fitting;
    for (const Candidate& candidate : candidates) {
        const Fit fit =
            hub ? fit_of_victims(written, candidate.move) : fit_of_path(variant, written, candidate);
        if (fit > best) fitting.clear();
        best = std::max(best, fit);
        if (fit == best) fitting.push_back(&candidate);
    }
    if (best == Fit::none)
        return Error{quote(text) + " is not a legal move" + duty(variant, position, written.from)};
    if (fitting.size() == 1) return fitting.front()->move;
    std::string choices;
    for (const Candidate* candidate : fitting) {
        choices += choices.empty() ? "" : " or ";
        choices += hub ? hub_text(variant, candidate->move)
                       : pdn_text(variant, candidate->move, candidate->routes.front().landings);
    }
    return Error{quote(text) + " is ambiguous: write " + choices};
}

std::vector<Move> moves_between(const Variant& variant, const Position& position, Square from, Square to) {
    MoveList legal;
    legal_moves(variant, position, legal);
    std::vector<Move> found;
    for (const Move move : legal) {
        if (move.from == from && move.to == to) found.push_back(move);
    }
    return found;
}

}  // namespace

Result<Move> parse_move(const Variant& variant, const Position& position, std::string_view text,
                        Notation notation) {
    const bool hub = notation == Notation::protocol;
    const auto written = read_move(variant, text, hub);
    if (!written) return written.error();
    std::vector<Candidate> candidates;
    for (const Move move : moves_between(variant, position, written->from, written->to)) {
        candidates.push_back({move, routes_of(variant, position, move)});
    }
    return choose_move(variant, text, hub, *written, candidates, position);
}

std::string move_text(const Variant& variant, const Position& position, Move move, Notation notation) {
    if (notation == Notation::protocol) return hub_text(variant, move);
    if (moves_between(variant, position, move.from, move.to).size() == 1)
        return pdn_text(variant, move, {move.to});
    return pdn_text(variant, move, routes_of(variant, position, move).front().landings);
}

MoveShape shape_of(const Variant& variant, const Position& position, Move move) {
    const Route route = routes_of(variant, position, move).front();
    MoveShape result{.path = {cell_of(variant, move.from)}, .promotion = move.crowns ? "king" : ""};
    for (const Square landing : route.landings) result.path.push_back(cell_of(variant, landing));
    for (const Square victim : route.victims) result.captures.push_back(cell_of(variant, victim));
    return result;
}

}  // namespace nihilo::draughts
