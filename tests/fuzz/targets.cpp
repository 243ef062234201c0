#include "fuzz/targets.h"

#include <algorithm>

#include "data/formats.h"
#include "support/scratch.h"
#include "system/errors.h"

namespace nihilo::fuzz {

bool Target::accepts(ByteSpan input) const {
    try {
        return parse(input);
    } catch (const InputError& error) {
        insist(*error.what() != '\0', "a refusal gives its cause");
        return false;
    }
}

std::vector<Target> all_targets() {
    std::vector<Target> all{annotation_target(), library_target(),        outside_engine_target(),
                            rules_target(),      draughts_rules_target(), fairy_target()};
    for (const auto& group : {text_targets(), protocol_targets(), file_targets(), public_data_targets()})
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

const Rules& take_game(ByteReader& input) {
    return *all_games()[input.get<std::uint8_t>() % all_games().size()];
}

std::string take_rest(ByteReader& input) {
    const ByteSpan rest = input.take(input.remaining());
    return {rest.begin(), rest.end()};
}

Bytes input_for(const Rules& game, std::string_view rest) {
    Bytes input{static_cast<std::uint8_t>(std::ranges::find(all_games(), &game) - all_games().begin())};
    input.insert(input.end(), rest.begin(), rest.end());
    return input;
}

Path scratch_file(std::string_view content) {
    static const ScratchFolder folder;
    return folder.file("input", std::string(content));
}

std::vector<GameRecord> records_in(std::string_view content, std::string_view format, const Rules& game) {
    const auto file = open_data(scratch_file(content), format, &game);
    const bool is_own = format == "games";  // Only those are checked as they are read, and not before.
    std::vector<GameRecord> all;
    std::vector<GameRecord> records;
    std::vector<ReplayedPly> plies;
    try {
        for (const DataFile::Block& block : file->blocks()) {
            file->read(block, records);
            insist(records.size() == block.records, "a block holds what it says");
            for (const GameRecord& record : records) {
                require(
                    file->rules().replay({record.start.begin(), record.start.end()}, record.moves, plies));
                insist(plies.size() == record.scores.size(), "each position has a score");
                all.push_back(record);
            }
        }
    } catch (const InputError&) {
        insist(is_own, "a foreign file keeps only records that can be read again and replayed");
        throw;
    }
    return all;
}

std::unique_ptr<Board> random_game(const Rules& game, std::uint64_t seed, int plies) {
    Random random(seed);
    std::unique_ptr<Board> board = game.random_start(random);
    for (; plies > 0 && !board->verdict().over(); --plies)
        insist(board->play(random.pick(board->legal_moves())), "a legal move can be played");
    return board;
}

void exercise(Board& board) {
    const std::string text = board.position_text(Notation::plain);
    const auto reread = board.rules().parse(text, Notation::plain);
    insist(reread && (*reread)->position_text(Notation::plain) == text, "a position survives its text");
    const PackedPosition packed = board.pack();
    const auto unpacked = board.rules().unpack({packed.begin(), packed.end()});
    insist(unpacked && (*unpacked)->hash() == board.hash(), "a position survives packing");
    insist(!board.diagram().cells.empty(), "a position can be drawn");
    board.verdict();
    board.snapshot();

    const std::vector<MoveCode> moves = board.legal_moves();
    if (moves.empty()) return;
    const MoveCode move = Random(board.hash()).pick(moves);
    for (const Notation notation : {Notation::plain, Notation::record, Notation::protocol}) {
        const Result<MoveCode> parsed = board.parse_move(board.move_text(move, notation), notation);
        insist(parsed && *parsed == move, "a move survives its text");
    }
    insist(board.play(move), "a legal move can be played");
    board.verdict();
    insist(board.undo(), "a move can be taken back");
}

}  // namespace nihilo::fuzz
