// Chess-like games for tests, from the text of a rules file.
#pragma once

#include "games/definitions/defined_games.h"
#include "support/boards.h"

namespace nihilo::fairy {

/// The message that the last section of the text is refused with, or "accepted".
inline std::string section_refusal(const std::string& text) {
    const Result<OwnedRules> rules = compile_game(text, "", "test.ini");
    return rules ? "accepted" : rules.error().message;
}

/// The last section of the text, at a position. An empty one means the start.
class SectionBoard {
public:
    explicit SectionBoard(const std::string& text, std::string_view fen = "", std::string_view moves = "") {
        const Result<OwnedRules> rules = compile_game(text, "", "test.ini");
        if (!rules) throw std::runtime_error(rules.error().message);
        rules_ = *rules;
        auto board = fen.empty() ? rules_->start() : rules_->parse(fen, Notation::plain);
        if (!board) throw std::runtime_error(board.error().message);
        board_ = std::move(*board);
        play_moves(*board_, moves);
    }

    Board* operator->() const { return board_.get(); }
    std::string fen() const { return board_->position_text(Notation::plain); }

    /// A move's text in the other notation, or the message that it is refused with.
    std::string translated(std::string_view text, Notation from) const {
        const Result<MoveCode> move = board_->parse_move(text, from);
        const Notation to = from == Notation::plain ? Notation::record : Notation::plain;
        return move ? board_->move_text(*move, to) : move.error().message;
    }
    bool allows(std::string_view move) const {
        return static_cast<bool>(board_->parse_move(move, Notation::plain));
    }
    MoveShape shape(std::string_view move) const {
        return board_->shape(*board_->parse_move(move, Notation::plain));
    }

private:
    OwnedRules rules_;
    std::unique_ptr<Board> board_;
};

/// The text of a section that is a built-in one under another name.
inline std::string child_of(const std::string& parent) {
    return "[child:" + parent + "]\n";
}

}  // namespace nihilo::fairy
