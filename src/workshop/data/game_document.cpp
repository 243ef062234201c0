#include "data/game_document.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "data/file_tags.h"
#include "data/game_tokens.h"
#include "data/game_writer.h"
#include "data/turned_notation.h"

namespace nihilo {
namespace {

/// A comment on the lines straight below a result is still about that game.
std::size_t past_closing_comments(std::string_view text, std::size_t end, RecordFormat format) {
    if (format == RecordFormat::csa) return end;
    GameTokens tokens(text.substr(end), format, 1);
    for (GameToken token = tokens.next_of_any_kind(); token.is_comment(); token = tokens.next_of_any_kind()) {
        const auto offset = static_cast<std::size_t>(token.source.data() - text.data());
        const auto line_ends = std::ranges::count(text.substr(end, offset - end), '\n');
        // `#` and `//` open a comment only at the start of a line, which these tokens take `end` to be.
        if (line_ends > 1 || (line_ends == 0 && token.source.find_first_of("#/") == 0)) break;
        end = offset + token.source.size();
    }
    return end;
}

std::string player_in_tag(std::string_view value) {
    std::string name;
    for (std::size_t at = 0; at < value.size(); ++at) {
        at += value.substr(at).starts_with("\\\"") || value.substr(at).starts_with("\\\\") ? 1 : 0;
        name += value[at];
    }
    return name == "?" || name == "-" ? "" : name;
}

void read_pgn_heading(GameDocument& game) {
    using Kind = GameToken::Kind;
    const RecordFormat format = game.rules().info().record_format;
    // PGN has the first side as White, whatever its game calls it.
    const int white = format == RecordFormat::pdn && game.side_name(Side::second) == "White" ? 1 : 0;
    const std::size_t first_move = game.moves.empty() ? game.text.size() : game.layout.moves[0];
    GameTokens tokens(std::string_view(game.text).substr(0, first_move), format, 1);
    for (GameToken token = tokens.next_of_any_kind(); token.kind != Kind::end;
         token = tokens.next_of_any_kind()) {
        if (token.name == "white") game.players[white] = player_in_tag(token.text);
        if (token.name == "black") game.players[1 - white] = player_in_tag(token.text);
        if (token.kind != Kind::move_number && token.kind != Kind::first_number) continue;
        const std::string_view digits = token.source.substr(0, token.source.find('.'));
        game.first_number = std::clamp<std::int64_t>(parse_integer(digits).value_or(1), 1, 1'000'000);
    }
}

void read_csa_heading(GameDocument& game) {
    for_each_csa_statement(game.text, [&](std::string_view statement) {
        if (statement.starts_with("N+")) game.players[0] = trim(statement.substr(2));
        if (statement.starts_with("N-")) game.players[1] = trim(statement.substr(2));
    });
}

/// `text` is the game's own, and lies `offset` into what was read.
GameDocument document_of(TextGame read, std::string_view text, std::size_t offset) {
    GameDocument game{.text = std::string(text),
                      .layout = std::move(read.layout),
                      .line = read.line,
                      .start = read.board->rewound(),
                      .moves = {read.board->moves().begin(), read.board->moves().end()},
                      .fault = std::move(read.fault),
                      .mending = std::move(read.mending)};
    for (std::size_t& move : game.layout.moves) move -= offset;
    game.layout.end = text.size();
    game.first_number = first_move_number(*game.start);
    (game.rules().info().record_format == RecordFormat::csa ? read_csa_heading : read_pgn_heading)(game);
    return game;
}

void add_documents(std::vector<GameDocument>& games, std::string_view text, const Rules& rules,
                   std::int64_t first_line, bool follow_tags) {
    std::size_t begin = 0;
    std::int64_t line = first_line;
    const auto add = [&](TextGame read) {
        const std::size_t end = past_closing_comments(text, read.layout.end, rules.info().record_format);
        const std::string_view own = text.substr(begin, end - begin);
        if (read.named_rules != nullptr && follow_tags) {
            add_documents(games, own, *read.named_rules, line, false);
        } else {
            GameDocument game = document_of(std::move(read), own, begin);
            if (!games.empty() && games.back().layout.goes_on) game.players = games.back().players;
            games.push_back(std::move(game));
        }
        line += std::ranges::count(own, '\n');
        begin = end;
    };
    read_games(text, rules, add, first_line,
               {.needs_tag = follow_tags && untagged_games_differ(text, rules)});
    if (!games.empty()) games.back().text += text.substr(begin);
}

}  // namespace

bool GameDocument::is_readable() const {
    return !fault ||
           (!moves.empty() && (fault->cause == Skip::illegal_move || fault->cause == Skip::null_move));
}

std::unique_ptr<Board> GameDocument::board_after(std::size_t plies) const {
    std::unique_ptr<Board> board = start->clone();
    for (std::size_t ply = 0; ply < plies && board->play(moves[ply]);) ++ply;
    return board;
}

std::string_view GameDocument::side_name(Side side) const {
    return rules().info().side_names[index(layout.turned ? opponent(side) : side)];
}

std::string GameDocument::number_text(std::size_t ply) const {
    if (rules().info().record_format == RecordFormat::csa) return fmt::format("{}.", ply + 1);
    const auto whole_moves = static_cast<std::int64_t>(ply + index(start->mover())) / 2;
    return fmt::format("{}{}", first_number + whole_moves, mover_at(ply) == Side::first ? "." : "...");
}

std::vector<std::string> GameDocument::move_texts(const Board& board,
                                                  std::span<const MoveCode> sequence) const {
    // Russian draughts has a colon for a capture, but many of its files have the usual x.
    const bool captures_by_x = std::ranges::any_of(layout.moves, [&](std::size_t move) {
        return std::string_view(text).substr(move, 3).ends_with('x');
    });
    const bool squares_by_letter = layout.turned && !moves.empty() && text[layout.moves[0]] >= 'a';
    std::vector<std::string> texts;
    const std::unique_ptr<Board> replay = board.clone();
    for (const MoveCode move : sequence) {
        std::string written = replay->move_text(move, Notation::record);
        if (!replay->play(move)) break;
        if (captures_by_x) std::ranges::replace(written, ':', 'x');
        if (layout.turned) written = turned_squares(written);
        texts.push_back(squares_by_letter ? lettered_squares(written) : written);
    }
    return texts;
}

std::vector<GameDocument> read_documents(std::string_view text, const Rules& rules) {
    std::vector<GameDocument> games;
    add_documents(games, text, rules, 1, true);
    return games;
}

}  // namespace nihilo
