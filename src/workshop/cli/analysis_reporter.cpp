#include "cli/analysis_reporter.h"

#include <fmt/format.h>

#include "system/unicode.h"

namespace nihilo {
namespace {

struct PlayerSummary {
    std::string name;
    std::int64_t games = 0;
    std::int64_t moves = 0;
    std::int64_t best_moves = 0;
    std::int64_t lost_chances = 0;  ///< In thousandths, over all its moves.
    std::array<std::int64_t, judgements.size()> by_judgement{};

    /// Its text is the player's row of the table.
    Answer entry() const {
        const auto per_move = [&](std::int64_t sum) {
            return static_cast<double>(sum) / static_cast<double>(std::max<std::int64_t>(moves, 1));
        };
        const auto [good, inaccuracies, mistakes, blunders] = by_judgement;
        Answer answer;
        answer.set_text("name", name);
        answer.set("games", games);
        answer.set("moves", moves);
        answer.set("best_moves", best_moves);
        answer.set("inaccuracies", inaccuracies);
        answer.set("mistakes", mistakes);
        answer.set("blunders", blunders);
        answer.set("mean_loss", per_move(lost_chances) / 1000);
        answer.text = fmt::format("{:>5} {:>5} {:>4.0f}% {:>12} {:>8} {:>8} {:>8.1f}%  {}\n", games, moves,
                                  100 * per_move(best_moves), inaccuracies, mistakes, blunders,
                                  per_move(lost_chances) / 10, name);
        return answer;
    }
};

std::vector<std::string> plain_moves(const Board& from, std::span<const MoveCode> line) {
    std::vector<std::string> texts;
    const std::unique_ptr<Board> board = from.clone();
    for (const MoveCode move : line) {
        texts.push_back(board->move_text(move, Notation::plain));
        if (!board->play(move)) break;
    }
    return texts;
}

void set_best_line(Answer& answer, const Board& board, const Appraisal& appraisal) {
    std::vector<std::string> line = plain_moves(board, appraisal.line);
    if (!line.empty()) answer.set_text("best", line[0]);
    answer.set("best_score", appraisal.score.value);
    answer.set("line", std::move(line));
    answer.set("depth", appraisal.depth);
}

/// The start of the best line, as the game's text would have it.
std::string short_line(const GameDocument& game, const Board& board, const Appraisal& appraisal) {
    const std::span<const MoveCode> line = appraisal.line;
    return fmt::format(
        "{}", fmt::join(game.move_texts(board, line.first(std::min<std::size_t>(line.size(), 3))), " "));
}

class AnalysisReporter {
public:
    explicit AnalysisReporter(AnalysisDetail detail) : detail_(detail) {}

    /// `number` is the game's place in its file, from 1.
    Answer game_entry(const GameDocument& game, std::size_t number, std::span<const Appraisal> appraisals) {
        const std::array seats{seat_of(game, number, Side::first), seat_of(game, number, Side::second)};
        const std::vector names{players_[seats[0]].name, players_[seats[1]].name};
        Answer answer;
        answer.set("number", number);
        answer.set_text("game", game.rules().info().name);
        answer.set("players", names);
        answer.set_text("start", game.start->position_text(Notation::plain));
        if (game.fault)
            answer.set_text("fault",
                            fmt::format("line {}: {}", game.fault->remark.line, game.fault->remark.text));

        std::vector<Answer> moves;
        std::string lines;
        const std::unique_ptr<Board> board = game.start->clone();
        for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
            Answer move =
                move_entry(game, *board, appraisals.subspan(ply, 2), players_[seats[index(board->mover())]]);
            lines += move.text;
            if (detail_.all_moves) moves.push_back(std::move(move));
            if (!board->play(game.moves[ply])) break;
        }
        answer.set("moves", std::move(moves));
        set_best_line(answer, *board, appraisals.back());
        if (!appraisals.back().line.empty()) {
            lines +=
                fmt::format("  The last position scores {}; best: {} {}\n",
                            score_in_pawns(for_first_side(appraisals.back().score, board->mover())),
                            game.number_text(game.moves.size()), short_line(game, *board, appraisals.back()));
        }
        if (detail_.bad_moves) {
            answer.text = fmt::format("Game {}: {} against {}, with scores for {}\n{}\n", number, names[0],
                                      names[1], game.side_name(Side::first), lines);
        }
        return answer;
    }

    std::vector<Answer> player_entries() const {
        std::vector<Answer> entries(players_.size());
        std::ranges::transform(players_, entries.begin(), &PlayerSummary::entry);
        return entries;
    }

private:
    /// Counts the game, and gives the player's place in the list. Players are known by their names.
    std::size_t seat_of(const GameDocument& game, std::size_t number, Side side) {
        std::string name = game.players[index(side)];
        if (name.empty()) {
            name = game.side_name(side);
        } else if (game.players[0] == game.players[1]) {
            name += fmt::format(" ({})", game.side_name(side));
        }
        const auto [seat, is_new] = seats_.try_emplace(name, players_.size());
        if (is_new)
            players_.push_back(
                {is_utf8(name) ? name : fmt::format("{} of game {}", game.side_name(side), number)});
        ++players_[seat->second].games;
        return seat->second;
    }

    /// For the next move from the board's position, between these two appraisals. Only a bad move has a text.
    static Answer move_entry(const GameDocument& game, const Board& board,
                             std::span<const Appraisal> appraisals, PlayerSummary& player) {
        const Appraisal& before = appraisals[0];
        const Appraisal& after = appraisals[1];
        const std::size_t ply = board.moves().size();
        const MoveCode move = game.moves[ply];
        const int loss = lost_chances(before, move, after);
        const Judgement judgement = judge_loss(loss);
        ++player.moves;
        ++player.by_judgement[static_cast<int>(judgement)];
        player.best_moves += move == before.line[0] ? 1 : 0;
        player.lost_chances += loss;

        Answer answer;
        answer.set_text("move", board.move_text(move, Notation::plain));
        answer.set("score", -after.score.value);
        answer.set_text("judgement", info_of(judgement).name);
        answer.set("chances", after.chances_left() / 1000.0);
        answer.set("loss", loss / 1000.0);
        set_best_line(answer, board, before);
        if (judgement == Judgement::good) return answer;
        answer.text = fmt::format(
            "{:>7} {:<10} {:<10} {:>6} to {:<6} best: {}\n", game.number_text(ply),
            game.move_texts(board, std::array{move})[0] + std::string(info_of(judgement).mark),
            info_of(judgement).name, score_in_pawns(for_first_side(before.score, board.mover())),
            score_in_pawns(for_first_side(-after.score, board.mover())), short_line(game, board, before));
        return answer;
    }

    AnalysisDetail detail_;
    std::vector<PlayerSummary> players_;  ///< In the order in which they appear.
    std::map<std::string, std::size_t> seats_;
};

}  // namespace

Answer analysis_answer(std::span<const GameDocument> games, const Analysis& analysis, AnalysisDetail detail) {
    AnalysisReporter reporter(detail);
    std::vector<Answer> entries;
    for (std::size_t i = 0; i < games.size(); ++i) {
        if (!analysis.appraisals(i).empty())
            entries.push_back(reporter.game_entry(games[i], i + 1, analysis.appraisals(i)));
    }
    Answer answer;
    answer.set_text("status", analysis.is_finished() ? "finished" : "interrupted");
    const bool has_games = !entries.empty();
    answer.add_list("games", std::move(entries));
    if (has_games) answer.text += "Games Moves  Best Inaccuracies Mistakes Blunders Mean loss  Player\n";
    answer.add_list("players", reporter.player_entries());
    return answer;
}

}  // namespace nihilo
