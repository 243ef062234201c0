// Annotates PGN and PDN in the form that Lichess uses, and that most viewers draw as a graph:
//
//     9... b5 $2 {[%eval 3.40,14] Mistake. Qc7 was best.} (9... Qc7 10. f4 {[%eval 1.20,13] Best line.})
#include <fmt/format.h>

#include <algorithm>

#include "analysis/annotation.h"
#include "analysis/movetext.h"
#include "core/text.h"
#include "data/game_names.h"
#include "data/game_writer.h"

namespace nihilo {
namespace {

constexpr std::string_view best_line_words = "Best line.";

/// One that its reader has added to is theirs.
bool is_own_variation(const std::string& remark) {
    return remark.starts_with('(') && std::ranges::count(remark, '(') == 1 &&
           std::ranges::count(remark, '{') == 1 && remark.find(best_line_words) != remark.npos;
}

/// Nihilo's comment is the entry's first. A viewer may since have joined it with those that follow.
void remove_old_notes(MoveEntry& entry) {
    std::erase_if(entry.remarks, is_own_variation);
    if (entry.remarks.empty() || !entry.remarks[0].starts_with('{')) return;
    const std::string comment = entry.remarks[0].substr(1, entry.remarks[0].size() - 2);
    const std::vector<std::string_view> all_words = split_words(comment);
    std::span<const std::string_view> words = all_words;
    if (words.size() >= 2 && words[0] == "[%eval" && words[1].find(',') != words[1].npos)
        words = words.subspan(2);
    if (words.size() >= 4 && words[2] == "was" && words[3] == "best.") {
        if (const auto* old = std::ranges::find(judgements, words[0], &JudgementInfo::title);
            old != judgements.end()) {
            std::erase(entry.glyphs, old->glyph);
            words = words.subspan(4);
        }
    }
    if (words.size() == all_words.size()) return;
    if (words.empty() || (entry.move.empty() && words[0] == "Best")) {
        entry.remarks.erase(entry.remarks.begin());
    } else {
        entry.remarks[0] = '{' + comment.substr(words[0].data() - comment.data()) + '}';
    }
}

class PgnAnnotator {
public:
    PgnAnnotator(const GameDocument& game, std::span<const Appraisal> appraisals)
        : game_(game), appraisals_(appraisals) {}

    std::string run(std::string_view conditions) {
        Movetext text = movetext_of(game_);
        for (std::size_t i = game_.moves.empty() ? 0 : 1; text.was_analysed && i < text.entries.size(); ++i)
            remove_old_notes(text.entries[i]);

        if (game_.moves.empty()) add_lone_position();
        add(text.entries[0].glyphs);
        add(text.entries[0].remarks);
        for (std::size_t ply = 0; ply < game_.moves.size(); ++ply)
            add_move(ply, std::move(text.entries[ply + 1]));
        if (!text.ending.empty()) items_.push_back(text.ending);
        return (game_.layout.is_sequel ? "" : heading(text, conditions)) + wrapped_movetext(items_);
    }

private:
    bool is_pgn() const { return game_.rules().info().record_format == RecordFormat::pgn; }

    std::string heading(const Movetext& text, std::string_view conditions) const {
        const std::string tags = text.tags + (text.names_its_game ? "" : game_tag_line(game_.rules()));
        return tags + tag_line(analysis_tag, fmt::format("Nihilo with {}", conditions)) + '\n';
    }

    void add(const std::vector<std::string>& items) {
        items_.insert(items_.end(), items.begin(), items.end());
    }

    /// Empty once the game is won, since there is no mate in 0.
    std::string eval_command(std::size_t ply) const {
        const Appraisal& appraisal = appraisals_[ply];
        if (magnitude(appraisal.score) == mate_score) return "";
        return fmt::format("[%eval {},{}]",
                           score_in_pawns(for_first_side(appraisal.score, game_.mover_at(ply))),
                           appraisal.depth);
    }

    /// From the board's position, which is that before `ply`.
    std::vector<std::string> best_line(std::size_t ply) const {
        std::vector<std::string> moves = game_.move_texts(*board_, appraisals_[ply].line);
        for (std::size_t i = 0; i < moves.size(); ++i) {
            if (i == 0 || game_.mover_at(ply + i) == Side::first)
                moves[i] = game_.number_text(ply + i) + ' ' + moves[i];
        }
        return moves;
    }

    /// A variation needs a move to stand in for, so here the line goes into the comment.
    void add_lone_position() {
        if (!appraisals_[0].line.empty())
            items_.push_back(
                fmt::format("{{{} Best line: {}}}", eval_command(0), fmt::join(best_line(0), " ")));
    }

    void add_move(std::size_t ply, MoveEntry entry) {
        const MoveCode move = game_.moves[ply];
        const JudgementInfo& judgement =
            info_of(judge_loss(lost_chances(appraisals_[ply], move, appraisals_[ply + 1])));
        const bool is_bad = !judgement.glyph.empty();
        const std::string mark = entry.move.substr(entry.move.find_last_not_of("!?") + 1);
        // Strict readers of PGN want its standard notation. PDN has dialects, so its moves stay as written.
        if (is_pgn()) entry.move = board_->move_text(move, Notation::record) + mark;
        items_.push_back(game_.number_text(ply) + ' ' + entry.move);
        if (is_bad && mark != judgement.mark && std::ranges::count(entry.glyphs, judgement.glyph) == 0)
            items_.emplace_back(judgement.glyph);
        add(entry.glyphs);

        std::string comment = eval_command(ply + 1);
        if (is_bad)
            comment += fmt::format(" {} {} was best.", judgement.title,
                                   game_.move_texts(*board_, appraisals_[ply].line)[0]);
        if (!comment.empty()) items_.push_back(fmt::format("{{{}}}", trim(comment)));
        add(entry.remarks);
        if (is_bad) {
            std::vector<std::string> line = best_line(ply);
            line[0].insert(0, "(");
            add(line);
            items_.push_back(fmt::format("{{{} {}}})", eval_command(ply), best_line_words));
        }
        if (!board_->play(move)) throw std::logic_error("a game holds an illegal move");
    }

    const GameDocument& game_;
    std::span<const Appraisal> appraisals_;
    std::unique_ptr<Board> board_ = game_.start->clone();
    std::vector<std::string> items_;
};

}  // namespace

std::string annotated_pgn_or_pdn(const GameDocument& game, std::span<const Appraisal> appraisals,
                                 std::string_view conditions) {
    return PgnAnnotator(game, appraisals).run(conditions);
}

}  // namespace nihilo
