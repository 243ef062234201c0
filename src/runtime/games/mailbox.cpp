#include "games/mailbox.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/random.h"
#include "core/text.h"

namespace nihilo {
namespace {

char letter_of(const Layout& layout, GridPiece piece) {
    const char letter = layout.kinds[piece.kind()].letter;
    return piece.side() == Side::first ? static_cast<char>(letter - 'a' + 'A') : letter;
}

GridPiece piece_lettered(const Layout& layout, char letter) {
    for (int kind = 0; kind < layout.kind_count(); ++kind) {
        for (const Side side : both_sides) {
            if (letter_of(layout, GridPiece(side, kind)) == letter) return GridPiece(side, kind);
        }
    }
    return {};
}

Problem parse_rank(const Layout& layout, std::string_view text, int rank, Mailbox& mailbox) {
    const std::string where = "pieces: rank " + std::to_string(rank + 1);
    std::int64_t file = 0;
    while (!text.empty() && file < layout.files) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
        if (digits > 0) {
            file += digits > 2 ? layout.files + 1 : *parse_integer(text.substr(0, digits));
        } else if (const GridPiece piece = piece_lettered(layout, text[0])) {
            mailbox.squares[rank * layout.files + file++] = piece;
        } else {
            return Error{where + " has a letter that is no piece, at " + quote(text)};
        }
        text.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    if (file == layout.files && text.empty()) return std::nullopt;
    return Error{where + " does not have " + std::to_string(layout.files) + " squares"};
}

Result<Mailbox> within_bounds(const Layout& layout, const Mailbox& mailbox) {
    for (const Side side : both_sides) {
        const auto pieces = std::count_if(mailbox.squares.begin(), mailbox.squares.end(),
                                          [&](GridPiece piece) { return piece.is_of(side); });
        if (pieces > layout.max_pieces_each) {
            return Error{"pieces: a side has more than " + std::to_string(layout.max_pieces_each)};
        }
    }
    return mailbox;
}

int bits_per_square(const Layout& layout) {
    return static_cast<int>(std::bit_width(2U * layout.kind_count()));
}

int packed_size(const Layout& layout) {
    return 1 + (layout.squares() * bits_per_square(layout) + 7) / 8;
}

static_assert(1 + (max_board_squares * std::bit_width(2U * max_piece_kinds) + 7) / 8 <=
              PackedPosition::capacity);

}  // namespace

std::string Layout::square_name(int square) const {
    return static_cast<char>('a' + square % files) + std::to_string(square / files + 1);
}

std::uint64_t hash_of(const Mailbox& mailbox) {
    // Whole words mix much faster than single squares. Each has a salt, as each square has a Zobrist key.
    std::array<std::uint64_t, (sizeof mailbox + 7) / 8> words{};
    std::memcpy(words.data(), &mailbox, sizeof mailbox);
    std::uint64_t hash = 0;
    Random salts(0);
    for (const std::uint64_t word : words) hash ^= scramble(word + salts.next());
    return hash;
}

std::string mailbox_text(const Layout& layout, const Mailbox& mailbox) {
    std::string text;
    for (int rank = layout.ranks - 1; rank >= 0; --rank) {
        int gap = 0;
        for (int file = 0; file < layout.files; ++file) {
            const GridPiece piece = mailbox.squares[rank * layout.files + file];
            if (!piece) ++gap;
            if (gap > 0 && (piece || file + 1 == layout.files)) text += std::to_string(std::exchange(gap, 0));
            if (piece) text += letter_of(layout, piece);
        }
        text += rank > 0 ? '/' : ' ';
    }
    return text + (mailbox.mover == Side::first ? 'w' : 'b');
}

Result<Mailbox> parse_mailbox(const Layout& layout, std::string_view text) {
    const std::vector<std::string_view> fields = split_words(text);
    if (fields.size() != 2) return Error{"expected the pieces, a space, and the side to move"};
    if (fields[1] != "w" && fields[1] != "b") return Error{"side to move: expected w or b"};
    const std::vector<std::string_view> ranks = split(fields[0], '/');
    if (std::ssize(ranks) != layout.ranks) {
        return Error{"pieces: expected " + std::to_string(layout.ranks) + " ranks"};
    }
    Mailbox mailbox{.mover = fields[1] == "w" ? Side::first : Side::second};
    for (int row = 0; row < layout.ranks; ++row) {
        if (Problem problem = parse_rank(layout, ranks[row], layout.ranks - 1 - row, mailbox))
            return *problem;
    }
    return within_bounds(layout, mailbox);
}

PackedPosition pack_mailbox(const Layout& layout, const Mailbox& mailbox) {
    PackedPosition bytes;
    bytes.resize(packed_size(layout));
    std::fill(bytes.begin(), bytes.end(), 0);
    bytes[0] = static_cast<std::uint8_t>(mailbox.mover);
    const int width = bits_per_square(layout);
    for (int at = 0; at < layout.squares() * width; ++at) {
        const int bit = mailbox.squares[at / width].code() >> at % width & 1;
        bytes[1 + at / 8] |= static_cast<std::uint8_t>(bit << at % 8);
    }
    return bytes;
}

Result<Mailbox> unpack_mailbox(const Layout& layout, ByteSpan bytes) {
    if (std::ssize(bytes) != packed_size(layout) || bytes[0] > 1) return Error{"not a packed position"};
    Mailbox mailbox{.mover = both_sides[bytes[0]]};
    const int width = bits_per_square(layout);
    for (int square = 0, at = 0; square < layout.squares(); ++square) {
        int code = 0;
        for (int bit = 0; bit < width; ++bit, ++at) code |= (bytes[1 + at / 8] >> at % 8 & 1) << bit;
        if (code > 2 * layout.kind_count())
            return Error{"pieces: no piece has the code " + std::to_string(code)};
        if (code > 0) mailbox.squares[square] = GridPiece(both_sides[(code - 1) % 2], (code - 1) / 2);
    }
    return within_bounds(layout, mailbox);
}

Diagram draw_mailbox(const Layout& layout, const Mailbox& mailbox) {
    Diagram diagram{.files = layout.files, .ranks = layout.ranks, .chequered = layout.chequered};
    diagram.cells.resize(layout.squares());
    for (int square = 0; square < layout.squares(); ++square) {
        Diagram::Cell& cell = diagram.cells[layout.cell_of(square)];
        cell.name = layout.square_name(square);
        if (const GridPiece piece = mailbox.squares[square]) {
            cell.piece = layout.kinds[piece.kind()].name;
            cell.label = letter_of(layout, piece);
            cell.side = piece.side();
        }
    }
    return diagram;
}

}  // namespace nihilo
