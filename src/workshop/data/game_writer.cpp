#include "data/game_writer.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "core/text.h"
#include "data/game_names.h"
#include "data/game_text.h"

namespace nihilo {
namespace {

struct WrittenMove {
    std::string text;
    Side mover;
    std::optional<MoveNote> note;  ///< None in the opening.
};

std::vector<WrittenMove> written_moves(const Board& board, std::span<const MoveNote> notes) {
    std::vector<WrittenMove> moves;
    const std::unique_ptr<Board> replay = board.rewound();
    for (const MoveCode move : board.moves()) {
        const std::size_t left = board.moves().size() - moves.size();
        moves.push_back({replay->move_text(move, Notation::record), replay->mover()});
        if (left <= notes.size()) moves.back().note = notes[notes.size() - left];
        if (!replay->play(move)) break;
    }
    return moves;
}

// PGN and PDN

std::string tag_section(const Board& board, const GameCaption& caption) {
    constexpr std::array<std::string_view, 6> terminations{"normal",    "normal",       "adjudication",
                                                           "abandoned", "time forfeit", "rules infraction"};
    const GameInfo& info = board.rules().info();
    const bool pgn = info.record_format == RecordFormat::pgn;
    // PGN gives White's score first, so the first side stands as White whatever its game calls it.
    const int white = !pgn && info.side_names[1] == "White" ? 1 : 0;
    std::string text = tag_line("Event", caption.event) + tag_line("Site", "?") +
                       tag_line("Date", caption.date) + tag_line("Round", caption.round) +
                       tag_line("White", caption.players[white]) +
                       tag_line("Black", caption.players[1 - white]) +
                       tag_line("Result", result_text(info, caption.outcome));
    text += game_tag_line(board.rules());
    const std::string start = board.rewound()->position_text(Notation::record);
    if (start != board.rules().start()->position_text(Notation::record) ||
        (pgn && !info.record_variant.empty())) {
        text += (pgn ? tag_line("SetUp", "1") : "") + tag_line("FEN", start);
    }
    if (caption.outcome == Outcome::ongoing) return text;
    return text + tag_line("Termination", terminations[static_cast<int>(caption.termination)]);
}

/// As match runners write it: in pawns or men, or in plies to the end, then the depth.
std::string score_comment(const MoveNote& note) {
    if (!is_mate(note.score)) return fmt::format("{{{:+.2f}/{}}}", note.score.value / 100.0, note.depth);
    return fmt::format("{{{}M{}/{}}}", note.score > draw_score ? '+' : '-', plies_to_mate(note.score).value,
                       note.depth);
}

std::string move_section(const Board& board, const GameCaption& caption) {
    const GameInfo& info = board.rules().info();
    const bool pgn = info.record_format == RecordFormat::pgn;
    std::int64_t number = first_move_number(*board.rewound());

    std::vector<std::string> items;
    for (const WrittenMove& move : written_moves(board, caption.notes)) {
        const bool first = move.mover == Side::first;
        const bool numbered = first || items.empty();
        items.push_back(numbered ? fmt::format("{}{} {}", number, first ? "." : "...", move.text)
                                 : move.text);
        if (!move.note && !caption.notes.empty()) items.emplace_back("{book}");
        if (move.note && move.note->score != no_score) items.push_back(score_comment(*move.note));
        if (!first) ++number;
    }
    if (!caption.reason.empty()) items.push_back('{' + without_reserved(caption.reason, "{}") + '}');
    items.emplace_back(pgn ? result_text(info, caption.outcome) : "*");  // PDN 3.0 has it in the tag alone.
    return wrapped_movetext(items);
}

// CSA

/// Most endings name no winner: they say what befell the side to move.
std::string csa_ending(const GameCaption& caption, Side mover) {
    if (caption.outcome == Outcome::ongoing) return "%CHUDAN";
    if (caption.outcome == Outcome::draw) {
        if (caption.ending == Ending::repetition) return "%SENNICHITE";
        return caption.ending == Ending::move_limit ? "%MAX_MOVES" : "%HIKIWAKE";
    }
    if (caption.ending == Ending::declaration) return "%KACHI";
    if (caption.outcome == win_for(opponent(mover)) && caption.ending != Ending::perpetual_check) {
        constexpr std::array<std::string_view, 6> endings{"%TSUMI", "%TORYO",   "%TORYO",
                                                          "",       "%TIME_UP", "%ILLEGAL_MOVE"};
        const std::string_view ending = endings[static_cast<int>(caption.termination)];
        if (!ending.empty()) return std::string(ending);
    }
    return caption.outcome == Outcome::first_wins ? "%-ILLEGAL_ACTION" : "%+ILLEGAL_ACTION";
}

std::string csa_game(const Board& board, const GameCaption& caption) {
    std::vector<WrittenMove> moves = written_moves(board, caption.notes);
    Side mover = board.mover();
    // CSA has no adjudicated win, so the loser resigns, if need be in place of its last move.
    if (caption.termination == Termination::adjudication && caption.outcome == win_for(mover) &&
        !moves.empty()) {
        moves.pop_back();
        mover = opponent(mover);
    }
    // A comma would begin a new statement.
    std::string text =
        fmt::format("{}V3.0\nN+{}\nN-{}\n$EVENT:{}\n{}\n", csa_in_utf8,
                    without_reserved(caption.players[0], ","), without_reserved(caption.players[1], ","),
                    without_reserved(caption.event, ","), board.rewound()->position_text(Notation::record));
    for (const WrittenMove& move : moves) {
        text += move.text + '\n';
        if (!move.note || move.note->score == no_score) continue;
        text +=
            fmt::format("'** {}\n", (move.mover == Side::first ? move.note->score : -move.note->score).value);
    }
    text += csa_ending(caption, mover) + '\n';
    return caption.reason.empty() ? text : text + "'*" + without_reserved(caption.reason, ",") + '\n';
}

}  // namespace

Problem check_record_name(const Path& path, const Rules& rules) {
    const std::string_view own = record_extensions[static_cast<int>(rules.info().record_format)];
    const std::string given = lower_case(path.extension().string());
    if (given == own || (std::ranges::count(record_extensions, given) == 0 && !given.starts_with(".ki")))
        return std::nullopt;
    return Error{fmt::format("games of {} are saved as {}, not {}", rules.info().name, own, given)};
}

std::string todays_date() {
    return fmt::format("{:%Y.%m.%d}", fmt::localtime(std::time(nullptr)));
}

std::string without_reserved(std::string text, std::string_view reserved) {
    const auto unsafe = [&](char letter) {
        return static_cast<unsigned char>(letter) < ' ' || reserved.find(letter) != reserved.npos;
    };
    std::ranges::replace_if(text, unsafe, ' ');
    return text;
}

std::string tag_line(std::string_view name, std::string_view value) {
    std::string escaped;
    for (const char letter : without_reserved(std::string(value))) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return fmt::format("[{} \"{}\"]\n", name, escaped);
}

std::string_view result_text(const GameInfo& info, Outcome outcome) {
    return outcome == Outcome::ongoing ? "*" : info.result_texts[static_cast<int>(outcome)];
}

std::int64_t first_move_number(const Board& start) {
    constexpr std::size_t fen_fields = 6;  // The last is the number. Other games' positions may have none.
    const std::string position = start.position_text(Notation::record);
    const std::vector<std::string_view> fields = split_words(position);
    const bool numbered =
        start.rules().info().record_format == RecordFormat::pgn && fields.size() >= fen_fields;
    return numbered ? parse_integer(fields.back()).value_or(1) : 1;
}

std::string wrapped_movetext(const std::vector<std::string>& items) {
    constexpr std::size_t width = 79;
    std::string text;
    std::size_t line_start = 0;
    for (const std::string& item : items) {
        if (!text.empty()) text += text.size() - line_start + 1 + item.size() > width ? '\n' : ' ';
        if (text.ends_with('\n')) line_start = text.size();
        if (const std::size_t line_end = item.rfind('\n'); line_end != item.npos)
            line_start = text.size() + line_end + 1;
        text += item;
    }
    return text + '\n';
}

std::string write_game(const Board& board, const GameCaption& caption) {
    if (board.rules().info().record_format == RecordFormat::csa) return csa_game(board, caption);
    return tag_section(board, caption) + '\n' + move_section(board, caption);
}

std::string_view game_separator(const Rules& rules) {
    return rules.info().record_format == RecordFormat::csa ? "/\n" : "\n";
}

}  // namespace nihilo
