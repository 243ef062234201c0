#include "data/text_stream.h"

#include <fmt/core.h>

#include <algorithm>

namespace nihilo {

void TextStream::read_pieces(FindCut find_cut, const std::function<void(const TextPiece&)>& visit) {
    for (std::int64_t line = 1; !input_.peek(1).empty();) {
        const TextPiece piece = next_piece(line, find_cut);
        visit(piece);
        line += std::ranges::count(piece.text, '\n');
    }
}

TextPiece TextStream::next_piece(std::int64_t first_line, FindCut find_cut) {
    constexpr std::size_t usual_bytes = 32 * 1024;  // So that decoding stays within the cache.
    constexpr std::size_t longest_record = 16 << 20;
    for (std::size_t size = usual_bytes; size <= longest_record; size *= 2) {
        const ByteSpan bytes = input_.peek(size + 1);
        const bool is_last = bytes.size() <= size;
        std::optional<TextPiece> piece = is_last ? decoder_.piece_of(bytes, first_line, nullptr)
                                                 : decoder_.piece_of(bytes.first(size), first_line, find_cut);
        if (!piece) continue;
        piece->offset = input_.offset();
        piece->is_last = is_last;
        input_.skip(piece->bytes);
        return std::move(*piece);
    }
    throw InputError(
        fmt::format("{}: line {}: no record ends within 16 MB", input_.path().string(), first_line));
}

}  // namespace nihilo
