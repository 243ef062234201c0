#include "games/fairy/fen.h"

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "games/fairy/position.h"

namespace nihilo::fairy {
namespace {

constexpr std::size_t longest_fen = 4096;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Removes a number of one or two digits from the front of the text, or yields 0.
int take_small_number(std::string_view& text) {
    int number = 0;
    for (int digits = 0; digits < 2 && !text.empty() && is_digit(text[0]); ++digits) {
        number = 10 * number + text[0] - '0';
        text.remove_prefix(1);
    }
    return number;
}

bool take_mark(std::string_view& text, char mark) {
    const bool is_there = text.starts_with(mark);
    if (is_there) text.remove_prefix(1);
    return is_there;
}

Side side_of_letter(char letter) {
    return letter == to_lower(letter) ? black : white;
}

char in_case_of(Side side, char letter) {
    return side == white ? static_cast<char>(letter - 'a' + 'A') : letter;
}

bool marks_former_pawns(const Spec& spec) {
    return spec.captures_to_hand && !spec.keeps_promotion_in_hand;
}

/// The pieces on a side's castling rank that may castle as its king.
SquareSet castling_kings(const Spec& spec, const Setup& setup, Side side) {
    SquareSet kings{};
    for (int file = 0; file < spec.files; ++file) {
        const Square square = spec.square_at(file, spec.relative_rank(side, spec.castling_rank));
        const Piece& piece = setup.board[square];
        if (piece.kind == spec.of(side).castling_king && piece.side == side) kings |= only(square);
    }
    return kings;
}

bool is_castling_rook(const Spec& spec, const Setup& setup, Side side, Square square) {
    const Piece& piece = setup.board[square];
    return piece.side == side && includes(spec.of(side).castling_rooks, piece.kind);
}

/// The square that K or Q means: the first rook from that wing, or the far edge if there is none.
Square outer_rook(const Spec& spec, const Setup& setup, Side side, int wing) {
    const int rank = spec.relative_rank(side, spec.castling_rank);
    const int edge = wing == kingside ? 0 : spec.files - 1;
    int file = spec.castling_rook_files[wing];
    while (file != edge && !is_castling_rook(spec, setup, side, spec.square_at(file, rank)))
        file += wing == kingside ? -1 : 1;
    return spec.square_at(file, rank);
}

class FenReader {
public:
    /// The checks are those that each side needs at the start, or 0 if this is the start.
    FenReader(const Spec& spec, BySide<int> checks) : spec_(spec), first_checks_(checks) {}

    Setup setup;
    SquareSet walls{};

    Problem read(std::string_view text) {
        if (text.size() > longest_fen) return Error{"pieces: the text is too long for a FEN"};
        words_ = split_words(text.substr(0, text.find(';')));
        if (words_.empty()) return Error{"pieces: the FEN is empty"};
        if (Problem problem = read_pieces(take_word())) return problem;

        const std::string_view mover = take_word();
        if (!mover.empty() && mover != "w" && mover != "b")
            return Error{"side to move: " + quote(mover) + " is not w or b"};
        setup.mover = mover == "b" ? black : white;

        // Games without castling may leave out both of the next two fields.
        if (!next_word().empty() && !is_digit(next_word()[0]) && !counts_checks(next_word())) {
            if (Problem problem = read_castling(take_word())) return problem;
            if (Problem problem = read_en_passant(counts_checks(next_word()) ? "" : take_word()))
                return problem;
        }
        return read_counters();
    }

private:
    static bool counts_checks(std::string_view word) { return word.find('+') != std::string_view::npos; }

    std::string_view next_word() const { return next_ < words_.size() ? words_[next_] : std::string_view(); }
    std::string_view take_word() {
        const std::string_view word = next_word();
        ++next_;
        return word;
    }

    Problem read_pieces(std::string_view text) {
        const std::size_t bracket = std::min(text.find('['), text.size());
        std::vector<std::string_view> rows = split(text.substr(0, bracket), '/');
        std::string_view hands = text.substr(bracket);
        if (take_mark(hands, '[')) {
            if (!hands.ends_with(']')) return Error{"hands: the [ lacks its ]"};
            hands.remove_suffix(1);
        } else if (std::ssize(rows) == spec_.ranks + 1 &&
                   std::none_of(rows.back().begin(), rows.back().end(), is_digit) &&
                   (spec_.drops || rows.back().empty())) {
            hands = rows.back();  // As lichess writes them.
            rows.pop_back();
        }
        if (std::ssize(rows) != spec_.ranks) {
            return Error{"pieces: expected " + std::to_string(spec_.ranks) + " ranks, and found " +
                         std::to_string(rows.size())};
        }
        for (int rank = spec_.ranks - 1; rank >= 0; --rank) {
            if (Problem problem = read_rank(rows[spec_.ranks - 1 - rank], rank)) return problem;
        }
        return hands == "-" ? std::nullopt : read_hands(hands);
    }

    Problem read_rank(std::string_view text, int rank) {
        int file = 0;
        while (!text.empty() && file < spec_.files) {
            if (is_digit(text[0])) {
                file += take_small_number(text);
            } else if (take_mark(text, '*')) {
                walls |= only(spec_.square_at(file++, rank));
            } else if (Problem problem = take_piece(text, setup.board[spec_.square_at(file++, rank)])) {
                return problem;
            }
        }
        if (file == spec_.files && text.empty()) return std::nullopt;
        return Error{"pieces: rank " + std::to_string(rank + 1) + " does not have " +
                     std::to_string(spec_.files) + " squares"};
    }

    Problem take_piece(std::string_view& text, Piece& piece) const {
        const bool has_turned = text.size() > 1 && take_mark(text, '+');
        const std::string_view letter = text.substr(0, 1);
        text.remove_prefix(1);
        piece = {kind_of_letter(spec_, letter[0]), side_of_letter(letter[0])};
        if (piece.kind == no_kind) return Error{"pieces: " + quote(letter) + " is not a piece of this game"};
        if (!has_turned) {
            piece.promoted = take_mark(text, '~') && marks_former_pawns(spec_);
            return std::nullopt;
        }
        piece = {spec_.pieces[piece.kind].promoted, piece.side, true, piece.kind};
        if (piece.kind != no_kind) return std::nullopt;
        return Error{"pieces: " + quote(letter) + " has a +, but does not promote"};
    }

    Problem read_hands(std::string_view text) {
        if (!text.empty() && (spec_.free_drops || (!spec_.drops && !spec_.captures_to_hand)))
            return Error{"hands: this game has none"};
        for (const char letter : text) {
            const Kind kind = kind_of_letter(spec_, letter);
            if (kind == no_kind)
                return Error{"hands: " + quote({&letter, 1}) + " is not a piece of this game"};
            ++setup.hands[index(side_of_letter(letter))][kind];
        }
        return std::nullopt;
    }

    Problem read_castling(std::string_view text) {
        if (text == "-") return std::nullopt;
        for (const char letter : text) {
            const char right = to_lower(letter);
            if (right != 'k' && right != 'q' && (right < 'a' || right >= 'a' + spec_.files))
                return Error{"castling: " + quote({&letter, 1}) + " is not K, Q or a file"};
            const Side side = side_of_letter(letter);
            if (spec_.of(side).castling_king != no_kind) add_right(side, right);
        }
        return std::nullopt;
    }

    void add_right(Side side, char right) {
        const int rank = spec_.relative_rank(side, spec_.castling_rank);
        const bool is_file = right != 'k' && right != 'q';
        const Square named = is_file ? spec_.square_at(right - 'a', rank)
                                     : outer_rook(spec_, setup, side, right == 'k' ? kingside : queenside);

        // Among several kings, it is the one whose file is named, or else the one on the usual file.
        const SquareSet kings = castling_kings(spec_, setup, side);
        if (is_file && has(kings, named) && named_kings_[index(side)] == no_square)
            named_kings_[index(side)] = named;
        Square king = named_kings_[index(side)];
        if (king == no_square && kings && !several(kings)) king = lowest(kings);
        if (king == no_square && spec_.castling_king_file < spec_.files)
            king = spec_.square_at(spec_.castling_king_file, rank);

        if (king == no_square || !has(kings, king) || named == king ||
            !is_castling_rook(spec_, setup, side, named))
            return;
        Castling& rights = setup.castling[index(side)];
        rights.king = king;
        rights.rooks[named > king ? kingside : queenside] = named;
    }

    /// A triple step leaves two squares. A number here is the count of makruk's endings, and means nothing.
    Problem read_en_passant(std::string_view text) {
        if (text == "-" || parse_integer(text)) return std::nullopt;
        for (std::string_view rest = text; !rest.empty();) {
            const Square square = take_square(spec_, rest);
            if (square == no_square) return Error{"en passant: " + quote(text) + " is not a square"};
            setup.en_passant |= only(square);
        }
        return std::nullopt;
    }

    /// `2+3` is the checks that are still needed, and lichess's `+1+0` those that have been given.
    Problem read_checks(std::string_view word) {
        if (!spec_.check_counting) return Error{"checks: this game does not count them"};
        std::string_view rest = word;
        const bool were_given = take_mark(rest, '+');
        if (rest.size() != 3 || !is_digit(rest[0]) || rest[1] != '+' || !is_digit(rest[2]))
            return Error{"checks: " + quote(word) + " is not two counts from 0 to 9, like 3+3 or +0+0"};
        for (const int side : {0, 1}) {
            const int number = rest[2 * side] - '0';
            const int first = first_checks_[side] > 0 ? first_checks_[side] : 3;
            setup.checks_to_win[side] = were_given ? std::max(first - number, 0) : number;
        }
        return std::nullopt;
    }

    /// What follows the counters, or stands in their place, may be EPD operations.
    Problem read_counters() {
        if (spec_.check_counting)
            setup.checks_to_win = {std::max(first_checks_[0], 1), std::max(first_checks_[1], 1)};
        for (int counters = 0; !next_word().empty();) {
            const std::string_view word = take_word();
            if (word[0] >= 'a' && word[0] <= 'z' && word != "moves" && !next_word().empty()) break;
            if (counts_checks(word)) {
                if (Problem problem = read_checks(word)) return problem;
                continue;
            }
            if (counters == 2 || word == "moves")
                return Error{"unexpected " + quote(word) + " after the position"};
            const std::int64_t number = parse_integer(word).value_or(-1);
            if (number < 0 || number > max_counter) {
                return Error{(counters == 0 ? "halfmove clock: " : "move number: ") + quote(word) +
                             " is not a number from 0 to " + std::to_string(max_counter)};
            }
            (counters++ == 0 ? setup.halfmove_clock : setup.fullmove_number) = static_cast<int>(number);
        }
        setup.fullmove_number = std::max(setup.fullmove_number, 1);
        return std::nullopt;
    }

    const Spec& spec_;
    BySide<int> first_checks_;
    BySide<Square> named_kings_{no_square, no_square};
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
};

std::string board_text(const Spec& spec, const Setup& setup) {
    std::string text;
    for (int rank = spec.ranks - 1; rank >= 0; --rank) {
        int empty = 0;
        for (int file = 0; file < spec.files; ++file) {
            const Square square = spec.square_at(file, rank);
            const Piece& piece = setup.board[square];
            if (piece.kind == no_kind && !has(spec.walls, square)) {
                ++empty;
                continue;
            }
            if (empty > 0) text += std::to_string(std::exchange(empty, 0));
            text += piece.kind == no_kind ? "*" : piece_label(spec, piece);
            if (piece.promoted && piece.origin == no_kind && marks_former_pawns(spec)) text += '~';
        }
        if (empty > 0) text += std::to_string(empty);
        if (rank > 0) text += '/';
    }
    return text;
}

std::string hands_text(const Spec& spec, const Setup& setup) {
    if (!spec.drops || spec.free_drops) return "";
    std::string text = "[";
    for (const Side side : both_sides) {
        for (const Kind kind : hand_order(spec))
            text.append(setup.hands[index(side)][kind], piece_letter(spec, side, kind));
    }
    return text + ']';
}

/// Files name the king and the rooks in Chess960, and wherever K and Q would be read as other pieces.
std::string rights_text(const Spec& spec, const Setup& setup) {
    std::string text;
    for (const Side side : both_sides) {
        const Castling& rights = setup.castling[index(side)];
        const auto file_letter = [&](Square square) { return static_cast<char>('a' + spec.file_of(square)); };
        if (rights.king == no_square) continue;
        const bool is_usual_king = !spec.chess960 && spec.file_of(rights.king) == spec.castling_king_file;
        if (!is_usual_king && several(castling_kings(spec, setup, side)))
            text += in_case_of(side, file_letter(rights.king));
        for (const int wing : {kingside, queenside}) {
            const Square rook = rights.rooks[wing];
            if (rook == no_square) continue;
            const bool is_usual_rook = !spec.chess960 && rook == outer_rook(spec, setup, side, wing);
            text += in_case_of(side, is_usual_rook ? "kq"[wing] : file_letter(rook));
        }
    }
    return text.empty() ? "-" : text;
}

}  // namespace

std::string square_name(const Spec& spec, Square square) {
    return static_cast<char>('a' + spec.file_of(square)) + std::to_string(spec.rank_of(square) + 1);
}

Square take_square(const Spec& spec, std::string_view& text) {
    if (text.empty() || text[0] < 'a' || text[0] >= 'a' + spec.files) return no_square;
    const int file = text[0] - 'a';
    text.remove_prefix(1);
    const int rank = take_small_number(text) - 1;
    return rank >= 0 && rank < spec.ranks ? spec.square_at(file, rank) : no_square;
}

char piece_letter(const Spec& spec, Side side, Kind kind) {
    return in_case_of(side, spec.pieces[kind].letter);
}

std::string piece_label(const Spec& spec, const Piece& piece) {
    if (piece.origin == no_kind) return {piece_letter(spec, piece.side, piece.kind)};
    return {'+', piece_letter(spec, piece.side, piece.origin)};
}

Kind kind_of_letter(const Spec& spec, char letter) {
    Kind found = no_kind;
    for (int kind = 0; kind < spec.kinds() && letter != 0; ++kind) {
        if (spec.pieces[kind].letter == to_lower(letter)) return static_cast<Kind>(kind);
        if (spec.pieces[kind].synonym == to_lower(letter)) found = static_cast<Kind>(kind);
    }
    return found;
}

std::vector<Kind> hand_order(const Spec& spec) {
    std::vector<Kind> kinds(spec.pieces.size());
    for (int kind = 0; kind < spec.kinds(); ++kind) {
        kinds[std::count_if(spec.pieces.begin(), spec.pieces.end(), [&](const PieceSpec& other) {
            return other.hand_order > spec.pieces[kind].hand_order;
        })] = static_cast<Kind>(kind);
    }
    return kinds;
}

Result<Setup> parse_fen(const Spec& spec, std::string_view text) {
    FenReader reader(spec, spec.start.checks_to_win);
    if (Problem problem = reader.read(text)) return *problem;
    if (reader.walls != spec.walls) return Error{"pieces: the walls, written *, must be those of the start"};
    return reader.setup;
}

std::string to_fen(const Spec& spec, const Setup& setup) {
    std::string text = board_text(spec, setup) + hands_text(spec, setup) +
                       (setup.mover == white ? " w " : " b ") + rights_text(spec, setup) +
                       (setup.en_passant ? " " : " -");
    for (const Square square : Each{setup.en_passant}) text += square_name(spec, square);
    if (spec.check_counting)
        text += ' ' + std::to_string(setup.checks_to_win[0]) + '+' + std::to_string(setup.checks_to_win[1]);
    return text + ' ' + std::to_string(setup.halfmove_clock) + ' ' + std::to_string(setup.fullmove_number);
}

Problem set_start(std::string_view fen, Spec& spec) {
    FenReader reader(spec, {});
    if (Problem problem = reader.read(fen)) return problem;
    spec.start = reader.setup;
    spec.walls = reader.walls;
    return std::nullopt;
}

}  // namespace nihilo::fairy
