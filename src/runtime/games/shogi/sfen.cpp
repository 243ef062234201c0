#include "games/shogi/sfen.h"

#include "core/text.h"
#include "games/shogi/names.h"
#include "games/shogi/setup.h"

namespace nihilo::shogi {
namespace {

Piece piece_of_letter(char letter) {
    for (const Side side : both_sides) {
        const std::size_t found = piece_letters[index(side)].find(letter);
        if (found != std::string_view::npos) return make_piece(side, static_cast<Kind>(found + 1));
    }
    return Piece::none;
}

Problem read_sfen_rank(std::string_view text, int rank, Setup& setup) {
    const std::string where = std::string("board: rank ") + static_cast<char>('a' + rank);
    int file = board_width;
    for (std::size_t i = 0; i < text.size() && file >= 0; ++i) {
        if (text[i] >= '1' && text[i] <= '9') {
            file -= text[i] - '0';
            continue;
        }
        const std::string_view label = text.substr(i, text[i] == '+' ? 2 : 1);
        i += label.size() - 1;
        Piece piece = piece_of_letter(label.back());
        if (piece == Piece::none || (label.size() == 2 && !can_promote(kind_of(piece)))) {
            return Error{where + " has " + quote(label) + ", which is not a piece"};
        }
        if (label.size() == 2) piece = make_piece(side_of(piece), promoted(kind_of(piece)));
        if (--file >= 0) setup.board[index(square_at(file, rank))] = piece;
    }
    if (file != 0) return Error{where + " has " + (file < 0 ? "more" : "fewer") + " than 9 squares"};
    return std::nullopt;
}

Problem read_sfen_board(std::string_view text, Setup& setup) {
    const auto ranks = split(text, '/');
    if (ranks.size() != board_width)
        return Error{"board: expected 9 ranks, found " + std::to_string(ranks.size())};
    for (int rank = 0; rank < board_width; ++rank) {
        if (Problem problem = read_sfen_rank(ranks[rank], rank, setup)) return problem;
    }
    return std::nullopt;
}

Problem read_sfen_hands(std::string_view text, Setup& setup) {
    if (text == "-") return std::nullopt;
    while (!text.empty()) {
        const std::size_t digits = text.find_first_not_of("0123456789");
        if (digits == std::string_view::npos)
            return Error{"hands: no piece follows the count " + quote(text)};
        const Piece piece = piece_of_letter(text[digits]);
        if (piece == Piece::none || kind_of(piece) == Kind::king) {
            return Error{"hands: " + quote(text.substr(digits, 1)) + " is not a piece that a hand can hold"};
        }
        const std::int64_t count = digits == 0 ? 1 : parse_integer(text.substr(0, digits)).value_or(0);
        int& held = setup.hands[index(side_of(piece))][index(kind_of(piece))];
        const int limit = pieces_in_set[index(kind_of(piece))];
        if (count < 1 || count > limit - held) {
            return Error{"hands: bad count in " + quote(text.substr(0, digits + 1)) + "; the set has " +
                         std::to_string(limit) + " " + kind_name(kind_of(piece)) + "s"};
        }
        held += static_cast<int>(count);
        text.remove_prefix(digits + 1);
    }
    return std::nullopt;
}

std::string sfen_rank(const Position& position, int rank) {
    std::string text;
    for (int file = board_width - 1; file >= 0; --file) {
        const Piece piece = position.piece_on(square_at(file, rank));
        if (piece != Piece::none) {
            text += piece_label(side_of(piece), kind_of(piece));
        } else if (!text.empty() && text.back() >= '1' && text.back() <= '8') {
            ++text.back();
        } else {
            text += '1';
        }
    }
    return text;
}

std::string sfen_hands(const Position& position) {
    std::string text;
    for (const Side side : both_sides) {
        for (const Kind kind : hand_kinds_as_written) {
            const int count = position.hand(side).count(kind);
            if (count > 1) text += std::to_string(count);
            if (count > 0) text += piece_label(side, kind);
        }
    }
    return text.empty() ? "-" : text;
}

Square read_usi_square(std::string_view text) {
    const bool valid = text[0] >= '1' && text[0] <= '9' && text[1] >= 'a' && text[1] <= 'i';
    return valid ? square_at(text[0] - '1', text[1] - 'a') : Square::none;
}

}  // namespace

Result<Position> parse_sfen(std::string_view text) {
    text = trim(text);
    if (text.ends_with(';')) text.remove_suffix(1);
    auto fields = split_words(text);
    if (!fields.empty() && fields.front() == "sfen") fields.erase(fields.begin());
    constexpr std::array required{"board", "side to move", "hands"};
    if (fields.size() < required.size()) return Error{std::string(required[fields.size()]) + ": missing"};
    if (fields.size() > 4) return Error{"unexpected " + quote(fields[4]) + " after the ply number"};

    Setup setup;
    if (const Problem problem = read_sfen_board(fields[0], setup)) return *problem;
    if (fields[1] != "b" && fields[1] != "w")
        return Error{"side to move: expected b or w, found " + quote(fields[1])};
    setup.mover = fields[1] == "b" ? Side::first : Side::second;
    if (const Problem problem = read_sfen_hands(fields[2], setup)) return *problem;
    if (fields.size() == 4) {
        // Opening books write 0 where the ply does not matter.
        const std::int64_t number = parse_integer(fields[3]).value_or(-1);
        if (number < 0 || number > max_ply_number) {
            return Error{"ply number: expected 0 to " + std::to_string(max_ply_number) + ", found " +
                         quote(fields[3])};
        }
        setup.ply_number = static_cast<int>(number);
    }
    return checked_position(setup);
}

std::string sfen_text(const Position& position) {
    std::string text = sfen_rank(position, 0);
    for (int rank = 1; rank < board_width; ++rank) text += '/' + sfen_rank(position, rank);
    text += position.mover() == Side::first ? " b " : " w ";
    return text + sfen_hands(position) + ' ' + std::to_string(position.ply_number());
}

std::optional<Move> read_usi_move(std::string_view text) {
    const bool promotes = text.size() == 5 && text.back() == '+';
    if (text.size() != 4 && !promotes) return std::nullopt;
    const Square to = read_usi_square(text.substr(2));
    if (to == Square::none) return std::nullopt;
    if (text[1] == '*') {
        const Kind kind = kind_of(piece_of_letter(text[0]));
        if (kind == Kind::none || promotes) return std::nullopt;
        return Move::drop(kind, to);
    }
    const Square from = read_usi_square(text);
    if (from == Square::none) return std::nullopt;
    return Move::on_board(from, to, promotes);
}

std::string usi_text(Move move) {
    if (move.is_drop()) return piece_label(Side::first, move.dropped()) + '*' + square_name(move.to());
    return square_name(move.from()) + square_name(move.to()) + (move.promotes() ? "+" : "");
}

}  // namespace nihilo::shogi
