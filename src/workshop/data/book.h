// Opening books: a position or a list of moves on each line, or games as PGN, PDN or CSA.
#pragma once

#include <deque>

#include "data/game_record.h"

namespace nihilo {

/// Openings, packed: about 40 bytes for a chess position, and 2 for each move. Any thread may read it.
class Book {
public:
    /// All of a book's openings are of one game.
    void add(const Board& opening);

    std::size_t size() const { return offsets_.size(); }
    bool empty() const { return offsets_.empty(); }
    /// A new board, with the opening's moves played.
    std::unique_ptr<Board> operator[](std::size_t number) const;
    /// Of all the openings in order, by which resumed work can tell that its book is the same.
    std::uint64_t digest() const { return digest_; }

    /// What was left out of the book's file.
    ReadingReport report;

private:
    const Rules* rules_ = nullptr;
    /// For each opening: the size of its packed start, that start, and its move codes. A deque grows without
    /// copying, so it never needs its memory twice.
    std::deque<std::uint8_t> bytes_;
    std::deque<std::uint64_t> offsets_;
    std::uint64_t digest_ = 0;
};

/// The path may also be a compressed file, a folder of books, or `-` for standard input.
/// Only the first `max_plies` moves of a line or game count. An opening that is bad, or in which the game is
/// over, is left out and reported. A book with no opening left, or with mostly bad ones, is an InputError.
Book open_book(const Path& path, const Rules& rules, int max_plies = max_game_plies,
               const ReadingOptions& options = {});

}  // namespace nihilo
