#include "data/binpack.h"

#include <fmt/core.h>

#include <algorithm>

#include "data/binpack_chain.h"
#include "data/foreign_file.h"

namespace nihilo {
namespace {

constexpr std::array<std::uint8_t, 4> chunk_mark{'B', 'I', 'N', 'P'};
constexpr std::size_t chunk_header_bytes = 8;
constexpr std::uint32_t largest_chunk = 100 << 20;  ///< As in Stockfish's own reader.

class BinpackFile final : public ForeignFile {
public:
    BinpackFile(InputStream& input, const Rules& rules, const ReadingOptions& options)
        : ForeignFile(input, rules, "game", options) {
        while (!input.peek(1).empty()) add_chunk(input);
        find_lone_positions();
        log().finish();
    }

private:
    bool decode_block(ByteSpan bytes, std::span<GameRecord> records) const override {
        for (GameRecord& record : records) {
            const DecodedChain chain = decode_chain(bytes, record);
            if (chain.fault || !chain.bytes) return false;
            bytes = bytes.subspan(*chain.bytes);
        }
        return true;
    }

    void add_chunk(InputStream& input) {
        const std::uint64_t offset = input.offset();
        const ByteSpan header = input.peek(chunk_header_bytes);
        if (!std::ranges::equal(header.first(std::min(header.size(), chunk_mark.size())),
                                std::span(chunk_mark).first(std::min(header.size(), chunk_mark.size())))) {
            refuse(offset, offset == 0 ? "it is no binpack, which begins with BINP, and no viriformat either"
                                       : "the file is damaged: a chunk should begin here, with BINP");
        }
        input.skip(header.size());
        if (header.size() < chunk_header_bytes)
            return skip_at(offset, Skip::cut_short, "the file is cut short inside a chunk's header");
        const auto size = ByteReader(header.last(4)).get<std::uint32_t>();
        if (size > largest_chunk)
            refuse(offset, fmt::format("the chunk claims {} bytes, and at most 100 MB are allowed", size));
        const ByteSpan chunk = input.peek(size);
        add_chains(chunk, input.offset(), size);
        input.skip(chunk.size());
    }

    /// The bytes are fewer than `size` where the file is cut short.
    void add_chains(ByteSpan chunk, std::uint64_t offset, std::size_t size) {
        GameRecord record;
        for (std::size_t at = 0; at < size;) {
            const DecodedChain chain = decode_chain(chunk.subspan(at), record);
            if (!chain.bytes) return skip_rest(chain, offset + at, size - at, chunk.size() < size);
            if (chain.fault) {
                skip_at(offset + at, *chain.fault, chain.detail);
            } else {
                add_record(offset + at, static_cast<std::uint32_t>(*chain.bytes), {}, record, Moves::legal);
            }
            at += *chain.bytes;
        }
    }

    /// Nothing marks where the next chain begins, so reading goes on with the next chunk.
    void skip_rest(const DecodedChain& chain, std::uint64_t offset, std::size_t bytes, bool file_ends) {
        if (chain.fault != Skip::cut_short) {
            skip_at(offset, chain.fault.value_or(Skip::malformed),
                    fmt::format("{}, which costs the last {} bytes of its chunk", chain.detail, bytes));
        } else if (file_ends) {
            skip_at(offset, Skip::cut_short, "the file is cut short inside this game");
        } else {
            skip_at(offset, Skip::malformed, "the game goes on past the end of its chunk");
        }
    }
};

}  // namespace

bool looks_like_binpack(ByteSpan beginning) {
    return ByteReader(beginning).get<std::array<std::uint8_t, 4>>() == chunk_mark;
}

std::unique_ptr<DataFile> open_binpack(InputStream& input, const Rules* game, const ReadingOptions& options) {
    return std::make_unique<BinpackFile>(input, *game, options);
}

Problem encode_binpack(const Rules& /*rules*/, const GameRecord& record, Bytes& out) {
    if (record.moves.empty()) return std::nullopt;
    if (out.empty()) {
        out.assign(chunk_mark.begin(), chunk_mark.end());
        out.resize(chunk_header_bytes);
    }
    if (Problem problem = encode_chain(record, out)) return problem;
    const auto size = static_cast<std::uint32_t>(out.size() - chunk_header_bytes);
    std::memcpy(&out[chunk_mark.size()], &size, sizeof size);
    return std::nullopt;
}

}  // namespace nihilo
