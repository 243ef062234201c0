// Stockfish's two formats, and compressed input.
#include <algorithm>
#include <cstring>

#include "data/formats.h"
#include "data/overlap.h"
#include "data/packing.h"
#include "fuzz/targets.h"

namespace nihilo::fuzz {
namespace {

const Format& format_called(std::string_view name) {
    return *std::ranges::find(all_formats(), name, &Format::name);
}

std::string encoded(const std::vector<GameRecord>& records, std::string_view format, const Rules& game) {
    Bytes bytes;
    for (const GameRecord& record : records)
        insist(!format_called(format).encode(game, record, bytes), "what was read can be written");
    return {bytes.begin(), bytes.end()};
}

/// The input is one chunk without its header. What it holds must survive writing.
bool parse_binpack(ByteSpan chunk) {
    const Rules& chess = *require(find_game("chess"));
    std::string file = "BINPsize" + std::string(chunk.begin(), chunk.end());
    const auto size = static_cast<std::uint32_t>(chunk.size());
    std::memcpy(&file[4], &size, sizeof size);
    const std::vector<GameRecord> records = records_in(file, "binpack", chess);
    insist(std::ranges::equal(records, records_in(encoded(records, "binpack", chess), "binpack", chess),
                              same_record),
           "a binpack survives writing");
    return true;
}

bool parse_plain(ByteSpan bytes) {
    const Rules& chess = *require(find_game("chess"));
    const std::vector<GameRecord> records =
        records_in(std::string(bytes.begin(), bytes.end()), "plain", chess);
    const std::string text = encoded(records, "plain", chess);
    insist(!records_in(text, "plain", chess).empty(), "what was written can be read");
    return true;
}

std::vector<Bytes> stockfish_seeds(std::string_view format, std::size_t header_bytes) {
    const Result<const Rules*> chess = find_game("chess");
    if (!chess) return {};
    std::vector<Bytes> seeds;
    Random random(3);
    for (const char* position : {"r3k2r/1P4P1/8/2p5/3Pp3/8/1p3P2/R3K2R b KQkq d3 0 20",
                                 "r1bqk2r/pp2bppp/2nppn2/8/3NP3/2N1B3/PPP1BPPP/R2QK2R w KQkq - 2 8"}) {
        for (const std::size_t plies : {1, 6}) {
            const auto board = require((*chess)->parse(position, Notation::plain));
            GameRecord record{.start = board->pack(), .outcome = Outcome::first_wins};
            while (record.moves.size() < plies && !board->verdict().over()) {
                record.moves.push_back(random.pick(board->legal_moves()));
                record.scores.push_back(static_cast<std::int16_t>(random.between(-300, 300)));
                insist(board->play(record.moves.back()), "a legal move can be played");
            }
            const std::string file = encoded({record}, format, **chess).substr(header_bytes);
            seeds.emplace_back(file.begin(), file.end());
        }
    }
    return seeds;
}

/// Only the beginning is unpacked, since a small input may hold gigabytes.
bool parse_compressed(ByteSpan bytes) {
    constexpr std::size_t enough = 256 * 1024;
    const Path path = scratch_file(std::string(bytes.begin(), bytes.end()));
    InputStream at_once(path);
    const ByteSpan whole = at_once.peek(enough);
    InputStream in_steps(path);
    for (ByteSpan rest = whole; !rest.empty();) {
        const std::size_t step = std::min<std::size_t>(rest.size(), 1 + in_steps.offset());
        insist(std::ranges::equal(in_steps.peek(step), rest.first(step)),
               "the steps do not change the bytes");
        in_steps.skip(step);
        rest = rest.subspan(step);
    }
    return true;
}

std::vector<Bytes> compressed_seeds() {
    const std::string text = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 1-0\n1. e4 e5 2. Nf3 Nc6 3. Bc4 0-1\n";
    std::vector<Bytes> seeds;
    for (const std::string& file :
         {samples::gzip(text), samples::gzip(text) + samples::gzip(text + text), samples::zstd(text),
          samples::skippable_frame() + samples::zstd(text + text)})
        seeds.emplace_back(file.begin(), file.end());
    return seeds;
}

}  // namespace

std::vector<Target> public_data_targets() {
    return {{"binpack", parse_binpack, [] { return stockfish_seeds("binpack", 8); }},
            {"plain", parse_plain, [] { return stockfish_seeds("plain", 0); }},
            {"compressed", parse_compressed, compressed_seeds}};
}

}  // namespace nihilo::fuzz
