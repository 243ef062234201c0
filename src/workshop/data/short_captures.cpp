#include "data/short_captures.h"

#include <algorithm>

namespace nihilo {
namespace {

constexpr std::string_view capture_signs = "-x:";

std::size_t playable_moves(Board& board, std::span<const std::string> moves) {
    std::size_t played = 0;
    for (const std::string& text : moves) {
        const Result<MoveCode> move = board.parse_move(text, Notation::record);
        if (!move || !board.play(*move)) break;
        ++played;
    }
    return played;
}

}  // namespace

std::vector<MoveCode> moves_with_same_ends(const Board& board, std::string_view text) {
    std::vector<MoveCode> moves;
    const std::size_t sign = text.find_first_of(capture_signs);
    if (sign == text.npos || sign != text.find_last_of(capture_signs)) return moves;
    for (const MoveCode move : board.legal_moves()) {
        // The written ends, with this move's route between them. So the game reads the squares' names.
        const std::string full = board.move_text(move, Notation::record);
        const std::size_t first = full.find_first_of(capture_signs);
        if (first == full.npos) continue;
        const std::string route = full.substr(first, full.find_last_of(capture_signs) - first);
        const auto named = board.parse_move(std::string(text).insert(sign, route), Notation::record);
        if (named && *named == move) moves.push_back(move);
    }
    return moves;
}

std::optional<MoveCode> move_that_fits(const Board& board, std::span<const MoveCode> candidates,
                                       std::span<const std::string> later) {
    std::vector<std::size_t> reaches;
    for (const MoveCode candidate : candidates) {
        const std::unique_ptr<Board> line = board.clone();
        reaches.push_back(line->play(candidate) ? playable_moves(*line, later) : 0);
    }
    const auto furthest = std::ranges::max_element(reaches);
    if (furthest == reaches.end() || std::ranges::count(reaches, *furthest) > 1) return std::nullopt;
    return candidates[furthest - reaches.begin()];
}

}  // namespace nihilo
