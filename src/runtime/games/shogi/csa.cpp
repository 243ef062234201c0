#include "games/shogi/csa.h"

#include <algorithm>

#include "core/text.h"
#include "games/shogi/names.h"
#include "games/shogi/setup.h"

namespace nihilo::shogi {
namespace {

constexpr ByKind<std::string_view> csa_kinds{"",   "FU", "KY", "KE", "GI", "KA", "HI", "KI",
                                             "OU", "TO", "NY", "NK", "NG", "UM", "RY"};
/// Stands for a square where a piece is in a hand.
constexpr std::string_view in_hand = "00";

Kind read_csa_kind(std::string_view text) {
    const auto* found = std::find(csa_kinds.begin(), csa_kinds.end(), text);
    return found == csa_kinds.end() ? Kind::none : static_cast<Kind>(found - csa_kinds.begin());
}

Square read_csa_square(std::string_view text) {
    const bool valid = text[0] >= '1' && text[0] <= '9' && text[1] >= '1' && text[1] <= '9';
    return valid ? square_at(text[0] - '1', text[1] - '1') : Square::none;
}

std::optional<Side> read_sign(char sign) {
    if (sign != '+' && sign != '-') return std::nullopt;
    return sign == '+' ? Side::first : Side::second;
}

std::string sign_of(Side side) {
    return side == Side::first ? "+" : "-";
}
std::string csa_square(Square square) {
    return {static_cast<char>('1' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}
std::string csa_kind(Kind kind) {
    return std::string(csa_kinds[index(kind)]);
}

/// Takes statements from which all spaces are gone, since editors trim and squeeze those of the rows.
class CsaReader {
public:
    Problem read(std::string_view statement) {
        if (has_mover_) return Error{"unexpected " + quote(statement) + " after the side to move"};
        if (const auto mover = read_sign(statement[0]); mover && statement.size() == 1) {
            setup_.mover = *mover;
            has_mover_ = true;
            return std::nullopt;
        }
        if (statement[0] == 'P' && statement.size() >= 2) {
            const char tag = statement[1];
            if (tag == 'I') return read_handicap(statement.substr(2));
            if (tag >= '1' && tag <= '9') return read_row(tag - '1', statement.substr(2));
            if (const auto side = read_sign(tag)) return read_pieces(*side, statement.substr(2));
        }
        return Error{quote(statement) + " is not a line of a CSA position"};
    }

    Result<Position> finish() const {
        if (rows_ != 0 && rows_ != all_rows) {
            return Error{"board: row P" + std::to_string(lowest_bit(~rows_) + 1) + " is missing"};
        }
        if (!has_mover_) return Error{"side to move: the line with + or - is missing"};
        return checked_position(setup_);
    }

private:
    static constexpr Bits all_rows = bit(board_width) - 1;

    Problem claim_rows(Bits rows) {
        if ((rows_ & rows) != 0 || has_single_pieces_) return Error{"board: a row is given twice"};
        rows_ |= rows;
        return std::nullopt;
    }

    Problem read_handicap(std::string_view removed) {
        if (Problem problem = claim_rows(all_rows)) return problem;
        setup_.board = start_setup().board;
        for (; !removed.empty(); removed.remove_prefix(4)) {
            const Square square = removed.size() < 4 ? Square::none : read_csa_square(removed);
            if (square == Square::none ||
                csa_kind(kind_of(setup_.board[index(square)])) != removed.substr(2, 2)) {
                return Error{"board: PI cannot remove " + quote(removed.substr(0, 4))};
            }
            setup_.board[index(square)] = Piece::none;
        }
        return std::nullopt;
    }

    Problem read_row(int rank, std::string_view cells) {
        if (Problem problem = claim_rows(bit(rank))) return problem;
        const std::string where = "board: row P" + std::to_string(rank + 1);
        for (int file = board_width - 1; file >= 0; --file) {
            if (cells.empty()) return Error{where + " has fewer than 9 squares"};
            const std::string_view cell = cells.substr(0, cells[0] == '*' ? 1 : 3);
            cells.remove_prefix(cell.size());
            if (cell == "*") continue;
            const auto side = read_sign(cell[0]);
            const Kind kind = read_csa_kind(cell.substr(1));
            if (!side || kind == Kind::none)
                return Error{where + " has " + quote(cell) + ", which is not a piece"};
            setup_.board[index(square_at(file, rank))] = make_piece(*side, kind);
        }
        if (!cells.empty()) return Error{where + " has more than 9 squares"};
        return std::nullopt;
    }

    Problem read_pieces(Side side, std::string_view pieces) {
        for (; !pieces.empty(); pieces.remove_prefix(4)) {
            const std::string_view item = pieces.substr(0, 4);
            if (item.size() < 4 ||
                !(item.starts_with(in_hand) ? hold(side, item.substr(2)) : place(side, item))) {
                return Error{"board and hands: cannot give " + side_name(side) + " " + quote(item)};
            }
        }
        return std::nullopt;
    }

    bool hold(Side side, std::string_view name) {
        ByKind<int>& hand = setup_.hands[index(side)];
        if (name == "AL") {
            const ByKind<int> rest = missing_pieces(setup_);
            for (const Kind kind : hand_kinds) hand[index(kind)] += std::max(rest[index(kind)], 0);
            return true;
        }
        const Kind kind = read_csa_kind(name);
        return kind != Kind::none && kind < Kind::king && ++hand[index(kind)] <= pieces_in_set[index(kind)];
    }

    bool place(Side side, std::string_view item) {
        const Square square = read_csa_square(item);
        const Kind kind = read_csa_kind(item.substr(2));
        if (square == Square::none || kind == Kind::none || setup_.board[index(square)] != Piece::none)
            return false;
        setup_.board[index(square)] = make_piece(side, kind);
        has_single_pieces_ = true;
        return true;
    }

    Setup setup_;
    Bits rows_ = 0;
    bool has_single_pieces_ = false;
    bool has_mover_ = false;
};

std::string csa_rows(const Position& position) {
    std::string text;
    for (int rank = 0; rank < board_width; ++rank) {
        text += 'P' + std::to_string(rank + 1);
        for (int file = board_width - 1; file >= 0; --file) {
            const Piece piece = position.piece_on(square_at(file, rank));
            text += piece == Piece::none ? " * " : sign_of(side_of(piece)) + csa_kind(kind_of(piece));
        }
        text += '\n';
    }
    return text;
}

}  // namespace

Result<Position> parse_csa(std::string_view text) {
    CsaReader reader;
    for (const std::string_view line : split(trim(text), '\n')) {
        for (const std::string_view part : split(line.substr(0, line.find('\'')), ',')) {
            std::string statement;
            for (const std::string_view word : split_words(part)) statement += word;
            if (statement.empty()) continue;
            if (const Problem problem = reader.read(statement)) return *problem;
        }
    }
    return reader.finish();
}

std::string csa_text(const Position& position) {
    std::string text = setup_of(position).board == start_setup().board ? "PI\n" : csa_rows(position);
    for (const Side side : both_sides) {
        if (position.hand(side).empty()) continue;
        text += 'P' + sign_of(side);
        for (const Kind kind : hand_kinds_as_written) {
            for (int i = 0; i < position.hand(side).count(kind); ++i)
                text += std::string(in_hand) + csa_kind(kind);
        }
        text += '\n';
    }
    return text + sign_of(position.mover());
}

std::optional<Move> read_csa_move(const Position& position, std::string_view text) {
    if (text.size() != 7 || !read_sign(text[0])) return std::nullopt;
    const Square to = read_csa_square(text.substr(3));
    const Kind kind = read_csa_kind(text.substr(5));
    if (to == Square::none || kind == Kind::none) return std::nullopt;
    if (text.substr(1, 2) == in_hand) return Move::drop(kind, to);
    const Square from = read_csa_square(text.substr(1));
    if (from == Square::none) return std::nullopt;
    return Move::on_board(from, to, kind != position.kind_on(from));
}

std::string csa_text(const Position& position, Move move) {
    const std::string origin = move.is_drop() ? std::string(in_hand) : csa_square(move.from());
    return sign_of(position.mover()) + origin + csa_square(move.to()) + csa_kind(position.arriving(move));
}

}  // namespace nihilo::shogi
