#include "data/game_text_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "data/file_tags.h"
#include "data/foreign_file.h"
#include "data/game_tokens.h"
#include "data/score_views.h"
#include "system/errors.h"

namespace nihilo {
namespace {

std::string line_place(std::int64_t line) {
    return fmt::format("line {}", line);
}

/// A game begins with a tag that follows no other, or in a file without tags with its first move.
std::size_t cut_between_pgn_games(std::string_view text) {
    const bool has_tags = text.find("\"]") != text.npos;
    char next_closer = 0;  // Or opener: the first bracket behind the place.
    for (std::size_t at = text.size(); at-- > 1;) {
        const char letter = text[at];
        if (letter == '{' || letter == '}' || (!has_tags && (letter == '(' || letter == ')')))
            next_closer = letter;
        if ((letter != '\n' && letter != '\r') || next_closer == '}' || next_closer == ')') continue;
        const std::string_view line = text.substr(at + 1);
        if (!(has_tags ? begins_with_tag(line) : begins_with_first_move(line) && line.size() > 8)) continue;
        const std::size_t before = text.find_last_not_of(" \t\r\n", at);
        if (before == text.npos || text[before] == ']' || text[before] == '(') continue;
        // A comment may stand among the tags, but then the game's first tag does not follow it.
        const std::string_view last_line = text.substr(text.find_last_of("\r\n", before) + 1);
        const bool remark = last_line.substr(0, 1).find_first_of("{%;#") == 0 && has_tags;
        if (!remark || line.starts_with("[Event ")) return at;
    }
    return text.npos;
}

/// A game begins behind a `/`, or where files were joined with its version.
std::size_t cut_between_csa_games(std::string_view text) {
    for (std::size_t at = text.size(); at-- > 1;) {
        if (text[at] != '\n' && text[at] != '\r') continue;
        const std::string_view line = text.substr(at + 1);
        if (line.starts_with('/') || line.starts_with("V2") || line.starts_with("V3")) return at;
    }
    return text.npos;
}

std::optional<GameFlaw> flaw_as_data(const TextGame& game, const ScoreViews& views) {
    if (game.fault) return game.fault;
    if (game.board->moves().empty()) return GameFlaw{Skip::no_moves, {game.line, ""}};
    if (!game.unusable_result && views.belie_result(game))
        return GameFlaw{Skip::off_the_board, {game.line, "its last scores do not bear out its result"}};
    return game.unusable_result;
}

/// What `ScoreViews::scores_of` needs of a game. It waits in the spool, since the view that scores take is
/// known only at the end of the file.
Bytes packed_scores(const TextGame& game) {
    Bytes bytes;
    ByteWriter writer(bytes);
    writer.put<bool>(game.by_nihilo);
    writer.put<std::uint32_t>(static_cast<std::uint32_t>(game.written_scores.size()));
    for (const WrittenScore& written : game.written_scores) {
        writer.put<std::uint16_t>(static_cast<std::uint16_t>(written.ply));
        writer.put<Side>(written.mover);
        writer.put<Side>(written.writer);
        writer.put<ScoreStyle>(written.style);
        writer.put<std::int16_t>(static_cast<std::int16_t>(written.score.value));
    }
    return bytes;
}

TextGame unpacked_scores(ByteReader& reader) {
    TextGame game{.by_nihilo = reader.get<bool>()};
    game.written_scores.resize(reader.get<std::uint32_t>());
    for (WrittenScore& written : game.written_scores) {
        written = {reader.get<std::uint16_t>(), reader.get<Side>(), reader.get<Side>(),
                   reader.get<ScoreStyle>(), Score(reader.get<std::int16_t>())};
    }
    return game;
}

GameRecord unscored_record(const TextGame& game) {
    const std::span<const MoveCode> moves = game.board->moves();
    return {.start = game.board->rewound()->pack(),
            .moves = {moves.begin(), moves.end()},
            .scores = std::vector<std::int16_t>(moves.size()),
            .outcome = game.outcome};
}

class GameTextFile final : public ForeignFile {
public:
    GameTextFile(TextStream& text, const Rules& rules, bool game_was_chosen, const ReadingOptions& options)
        : ForeignFile(text.input(), rules, "game", options),
          decoder_(text.decoder()),
          filter_{options.ratings, untagged_games_differ(text.beginning(), rules)},
          views_(options.score_view) {
        log().other_games_are_expected = game_was_chosen;
        text.read_pieces(cut_between_games(rules), [&](const TextPiece& piece) {
            Block block{.offset = piece.offset, .bytes = piece.bytes};
            const auto add = [&](const TextGame& game) { count(game, piece, block); };
            read_games(piece.text, rules, add, piece.first_line, filter_);
            add_block(block);
        });
        views_.add_to(log().report);
        log().finish();
    }

private:
    void count(const TextGame& game, const TextPiece& piece, Block& block) {
        if (const std::optional<GameFlaw> flaw = flaw_as_data(game, views_))
            return log_flaw(log(), piece, *flaw);
        if (game.mending) log_mending(log(), *game.mending);
        for (const LineRemark& comment : game.unread_comments)
            log().report.unread_comments.add(line_place(comment.line), comment.text);
        views_.count(game);
        keep(unscored_record(game), block, packed_scores(game));
    }

    bool decode_block(ByteSpan bytes, std::span<GameRecord> records) const override {
        std::size_t found = 0;
        const auto add = [&](const TextGame& game) {
            if (flaw_as_data(game, views_) || found++ >= records.size()) return;
            set_scores(game, records[found - 1] = unscored_record(game));
        };
        read_games(decoder_.text_of(bytes), rules(), add, 1, filter_);
        return found == records.size();
    }

    void read_extra(ByteReader& extra, GameRecord& record) const override {
        set_scores(unpacked_scores(extra), record);
    }

    void set_scores(const TextGame& game, GameRecord& record) const {
        std::ranges::transform(views_.scores_of(game, record.moves.size()), record.scores.begin(),
                               [](Score score) { return static_cast<std::int16_t>(score.value); });
    }

    TextDecoder decoder_;
    GameFilter filter_;
    ScoreViews views_;
};

std::unique_ptr<DataFile> open_tagged(InputStream& input, RecordFormat format, const Rules* game,
                                      const ReadingOptions& options) {
    TextStream text(input);
    const Rules& rules = game == nullptr ? rules_of_game_text(text, format) : *game;
    return std::make_unique<GameTextFile>(text, rules, game != nullptr, options);
}

}  // namespace

const Rules& rules_of_game_text(const TextStream& text, RecordFormat format) {
    if (const Rules* rules = main_game_of(text.beginning(), format)) return *rules;
    const bool is_pgn = format == RecordFormat::pgn;
    throw InputError(fmt::format("{}: no {} tag names a known game; give --game",
                                 text.input().path().string(), is_pgn ? "Variant" : "GameType or Variant"));
}

std::unique_ptr<DataFile> open_pgn(InputStream& input, const Rules* game, const ReadingOptions& options) {
    return open_tagged(input, RecordFormat::pgn, game, options);
}

std::unique_ptr<DataFile> open_pdn(InputStream& input, const Rules* game, const ReadingOptions& options) {
    return open_tagged(input, RecordFormat::pdn, game, options);
}

std::unique_ptr<DataFile> open_csa(InputStream& input, const Rules* game, const ReadingOptions& options) {
    return open_tagged(input, RecordFormat::csa, game, options);
}

Problem encode_game_text(const Rules& rules, const GameRecord& record, Bytes& out) {
    const auto board = rules.unpack({record.start.begin(), record.start.end()});
    if (!board) return board.error();
    GameCaption caption{.event = std::string(converted_event), .outcome = record.outcome};
    for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
        if (!(*board)->play(record.moves[ply]))
            return Error{"a game's text cannot hold a position without its move"};
        caption.notes.push_back({.score = Score(record.scores[ply])});
    }
    const Verdict verdict = (*board)->verdict();
    if (verdict.outcome == record.outcome) {
        caption.ending = verdict.ending;
    } else {
        caption.termination = Termination::adjudication;
    }
    const std::string text = write_game(**board, caption);
    ByteWriter(out).put_array(text.data(), text.size());
    return std::nullopt;
}

FindCut cut_between_games(const Rules& rules) {
    return rules.info().record_format == RecordFormat::csa ? cut_between_csa_games : cut_between_pgn_games;
}

void log_flaw(ReadingLog& log, const TextPiece& piece, const GameFlaw& flaw) {
    const auto& [line, text] = flaw.remark;
    log.skip(flaw.cause, line_place(line),
             flaw.cause <= Skip::illegal_move ? piece.explain(line, text) : text);
}

void log_mending(ReadingLog& log, const LineRemark& mending) {
    log.report.mended.add(line_place(mending.line), mending.text);
}

}  // namespace nihilo
