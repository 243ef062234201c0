// Text of any size, read a few whole records at a time.
#pragma once

#include <functional>

#include "data/input_stream.h"
#include "system/text_file.h"

namespace nihilo {

class TextStream {
public:
    /// Input that is not text is an InputError that says so.
    explicit TextStream(InputStream& input) : input_(input), decoder_(input.path(), input.peek(64)) {}

    const InputStream& input() const { return input_; }
    const TextDecoder& decoder() const { return decoder_; }

    /// The text of the first 64 KB, which `read_pieces` still visits.
    std::string beginning() const { return decoder_.text_of(input_.peek(std::size_t{64} * 1024)); }
    /// Visits all the text in order, about 32 KB at a time. A record of over 16 MB is an InputError.
    void read_pieces(FindCut find_cut, const std::function<void(const TextPiece&)>& visit);

private:
    TextPiece next_piece(std::int64_t first_line, FindCut find_cut);

    InputStream& input_;
    TextDecoder decoder_;
};

}  // namespace nihilo
