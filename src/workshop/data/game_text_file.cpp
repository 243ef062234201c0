#include "data/game_text_file.h"

#include <fmt/core.h>

#include "core/text.h"
#include "data/foreign_file.h"
#include "data/game_names.h"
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

class GameTextFile final : public ForeignFile {
public:
    GameTextFile(TextFile file, const Rules& rules, bool game_was_chosen, const ReadingOptions& options)
        : ForeignFile(file.path(), rules, "game", options),
          file_(std::move(file)),
          views_(options.score_view) {
        log().other_games_are_expected = game_was_chosen;
        file_.read_pieces(cut_between_games(rules), options.monitor, [&](const TextPiece& piece) {
            Block block{.offset = piece.offset, .bytes = piece.bytes};
            read_games(
                piece.text, rules, [&](const TextGame& game) { count(game, piece, block); },
                piece.first_line);
            add_block(block);
        });
        views_.add_to(log().report);
        log().finish();
    }

    void read(const Block& block, std::vector<GameRecord>& records) const override {
        records.clear();
        read_games(file_.text_at(block.offset, block.bytes), rules(), [&](const TextGame& game) {
            if (!flaw_as_data(game, views_)) records.push_back(record_of(game));
        });
        if (records.size() != block.records) refuse_changed(block);
    }

private:
    void count(const TextGame& game, const TextPiece& piece, Block& block) {
        if (const std::optional<GameFlaw> flaw = flaw_as_data(game, views_))
            return log_flaw(log(), piece, *flaw);
        log().keep();
        if (game.mending) log_mending(log(), *game.mending);
        for (const LineRemark& comment : game.unread_comments)
            log().report.unread_comments.add(line_place(comment.line), comment.text);
        views_.count(game);
        block.records += 1;
        block.positions += static_cast<std::uint32_t>(game.board->moves().size());
    }

    GameRecord record_of(const TextGame& game) const {
        GameRecord record{.start = game.board->rewound()->pack(), .outcome = game.outcome};
        record.moves.assign(game.board->moves().begin(), game.board->moves().end());
        for (const Score score : views_.scores_of(game))
            record.scores.push_back(static_cast<std::int16_t>(score.value));
        return record;
    }

    TextFile file_;
    ScoreViews views_;
};

/// The values of the Variant and GameType tags near the start of the file, in order.
std::vector<std::string> first_game_tags(const TextFile& file, RecordFormat format) {
    constexpr std::size_t reach = 64 * 1024;
    const std::string text = file.text_at(0, reach);
    std::vector<std::string> values;
    GameTokens tokens(text, format, 1);
    for (GameToken token = tokens.next(); token.kind != GameToken::Kind::end; token = tokens.next()) {
        if (token.name == "variant" || (token.name == "gametype" && format == RecordFormat::pdn))
            values.push_back(token.text);
    }
    return values;
}

}  // namespace

std::unique_ptr<DataFile> open_pgn(const Path& path, const Rules* game, const ReadingOptions& options) {
    TextFile file(path);
    const Rules* rules = game;
    if (rules == nullptr) {
        const std::vector<std::string> tags = first_game_tags(file, RecordFormat::pgn);
        if (!tags.empty()) rules = game_named_by_tag(RecordFormat::pgn, tags.front());
    }
    for (const Rules* untagged : all_games()) {  // In most builds that is chess.
        const GameInfo& info = untagged->info();
        if (rules == nullptr && info.record_format == RecordFormat::pgn && info.record_variant.empty())
            rules = untagged;
    }
    if (rules == nullptr)
        throw InputError(path.string() + ": no Variant tag names a known game; give --game");
    return std::make_unique<GameTextFile>(std::move(file), *rules, game != nullptr, options);
}

std::unique_ptr<DataFile> open_pdn(const Path& path, const Rules* game, const ReadingOptions& options) {
    TextFile file(path);
    const Rules* rules = game;
    for (const std::string& tag : first_game_tags(file, RecordFormat::pdn)) {
        if (rules == nullptr) rules = game_named_by_tag(RecordFormat::pdn, tag);
    }
    if (rules == nullptr)
        throw InputError(path.string() + ": no GameType or Variant tag names a known game; give --game");
    return std::make_unique<GameTextFile>(std::move(file), *rules, game != nullptr, options);
}

std::unique_ptr<DataFile> open_csa(const Path& path, const Rules* game, const ReadingOptions& options) {
    return std::make_unique<GameTextFile>(TextFile(path), *game, true, options);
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

TextFile::FindCut cut_between_games(const Rules& rules) {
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
