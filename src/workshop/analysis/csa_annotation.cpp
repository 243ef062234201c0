// Annotates CSA, which has no variations. After each move comes `'** SCORE LINE`, as shogi servers write it,
// and after a bad one a `'*` comment, which is the kind that viewers show.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/annotation.h"
#include "core/text.h"
#include "data/game_tokens.h"

namespace nihilo {
namespace {

constexpr std::string_view csa_signature = "'Analysed by Nihilo";

bool is_csa_judgement(std::string_view statement) {
    return std::ranges::any_of(judgements, [&](const JudgementInfo& info) {
        return statement.starts_with(fmt::format("'*{} Best line: ", info.title));
    });
}

class CsaAnnotator {
public:
    CsaAnnotator(const GameDocument& game, std::span<const Appraisal> appraisals, std::string_view conditions)
        : game_(game), appraisals_(appraisals), conditions_(conditions) {}

    std::string run() {
        for_each_csa_statement(game_.text, [&](std::string_view statement) { copy(statement); });
        write_notes();
        return std::move(text_);
    }

private:
    void copy(std::string_view statement) {
        const bool is_move =
            ply_ < game_.moves.size() && statement.data() == &game_.text[game_.layout.moves[ply_]];
        if (statement.starts_with(csa_signature)) was_analysed_ = true;
        if (statement == "/" || statement.starts_with(csa_signature) || is_old_note(statement)) return;
        if (statement[0] != 'T') write_notes();  // A move's time must follow it at once.

        const bool is_side = statement == "+" || statement == "-";
        const bool of_position = statement[0] == 'P' || is_side;
        if (!has_position_ && (of_position || is_move || statement[0] == '%')) {
            text_ += fmt::format("{} with {}\n", csa_signature, conditions_);
            if (statement[0] != 'P') text_ += is_side ? "PI\n" : "PI\n+\n";
            has_position_ = true;
        }
        if (statement[0] == '#') text_ += '\'';
        // A row's last empty square has lost its space to trimming.
        text_ += fmt::format("{}{}\n", statement, of_position && statement.ends_with('*') ? " " : "");
        if (is_move) {
            notes_ = notes_on_move();
        } else if (is_side && game_.moves.empty()) {
            notes_ = score_line(*board_);
        }
        if (!notes_.empty() && statement[0] != 'T') old_score_follows_ = was_analysed_;
    }

    /// An earlier analysis put its score before any of the game's own.
    bool is_old_note(std::string_view statement) {
        if (statement.starts_with("'** ")) return std::exchange(old_score_follows_, false);
        return was_analysed_ && is_csa_judgement(statement);
    }

    void write_notes() { text_ += std::exchange(notes_, ""); }

    std::string line_from(const Board& board) const {
        return fmt::format("{}", fmt::join(game_.move_texts(board, appraisals_[ply_].line), " "));
    }

    std::string score_line(const Board& board) const {
        const std::string line = line_from(board);
        return fmt::format("'** {}{}{}\n", for_first_side(appraisals_[ply_].score, board.mover()).value,
                           line.empty() ? "" : " ", line);
    }

    /// Plays the next move.
    std::string notes_on_move() {
        const MoveCode move = game_.moves[ply_];
        const Judgement judgement = judge_loss(lost_chances(appraisals_[ply_], move, appraisals_[ply_ + 1]));
        const std::string verdict =
            judgement == Judgement::good
                ? ""
                : fmt::format("'*{} Best line: {}\n", info_of(judgement).title, line_from(*board_));
        if (board_->play(move)) ++ply_;
        return score_line(*board_) + verdict;
    }

    const GameDocument& game_;
    std::span<const Appraisal> appraisals_;
    std::string_view conditions_;

    std::unique_ptr<Board> board_ = game_.start->clone();
    std::size_t ply_ = 0;
    std::string text_;
    std::string notes_;  ///< Those on the last move, until their place comes.
    bool has_position_ = false;
    bool was_analysed_ = false;
    bool old_score_follows_ = false;
};

}  // namespace

std::string annotated_csa(const GameDocument& game, std::span<const Appraisal> appraisals,
                          std::string_view conditions) {
    return CsaAnnotator(game, appraisals, conditions).run();
}

}  // namespace nihilo
