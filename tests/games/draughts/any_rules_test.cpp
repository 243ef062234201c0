// Random mixes of rules on random boards, against a slow generator that works on a diagram's files and ranks.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "games/draughts/defined_support.h"

namespace nihilo::draughts {
namespace {

using Keys = std::map<std::string, std::string>;

Keys random_keys(Random& random) {
    Keys keys;
    const auto choose = [&](const std::string& key, std::string_view values) {
        return keys[key] = random.pick(split(values, '|'));
    };
    const bool diagonal = choose("board", "diagonal|diagonal|orthogonal") == "diagonal";
    const int files = random.between(4, diagonal ? 10 : 8);
    const int ranks = diagonal ? 2 * random.between(3, 5) - files % 2 : random.between(4, 8);
    keys["maxFile"] = std::to_string(files);
    keys["maxRank"] = std::to_string(ranks);
    for (const char* key : {"menCaptureBackward", "menCaptureKings", "removeAtOnce", "kingsTurnBack"})
        choose(key, "true|false");
    choose("flyingKings", "true|true|false");
    choose("darkA1", diagonal ? "true|false" : "true");
    choose("orthogonalCaptures", diagonal ? "true|false" : "false");
    choose("kingLanding", "anywhere|behind|behindLastKing");
    choose("crowning", "atEnd|inPassing|stops");
    choose("capturePriority", "none|pieces|byKing|value byKing|kings pieces|pieces byKing kings earlyKings");
    choose("firstMove", "white|black");
    choose("notation", "numeric|algebraic");
    choose("firstSquare", "topLeft|topRight|bottomLeft|bottomRight");
    return keys;
}

class SlowGenerator {
public:
    /// The origin, the target and the victims, as cells.
    using Key = std::tuple<int, int, std::set<int>>;
    using Crowns = bool;

    SlowGenerator(const Keys& keys, const Board& board)
        : keys_(keys),
          diagram_(board.diagram()),
          us_(board.mover()),
          forward_(us_ == diagram_.bottom ? -1 : 1) {}

    std::map<Key, Crowns> moves() {
        for (const bool capturing : {true, false}) {
            for (origin_ = 0; origin_ < std::ssize(diagram_.cells); ++origin_) {
                if (diagram_.cells[origin_].piece.empty() || diagram_.cells[origin_].side != us_) continue;
                capturing ? void(capture_from(origin_, is_king(origin_), {}, {})) : step();
            }
            if (!moves_.empty()) break;
        }
        return moves_;
    }

private:
    struct Way {
        int files = 0;
        int rows = 0;
    };

    bool has(const std::string& key, std::string_view value = "true") const { return keys_.at(key) == value; }
    bool is_king(int cell) const { return diagram_.cells[cell].piece == "king"; }
    bool on_last_row(int cell) const {
        return cell / diagram_.files == (forward_ < 0 ? 0 : diagram_.ranks - 1);
    }

    std::vector<Way> ways(bool capturing, bool backward) const {
        std::vector<Way> all{{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
        if (has("board", "diagonal")) all = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
        if (capturing && has("orthogonalCaptures")) all.insert(all.end(), {{0, 2}, {0, -2}, {2, 0}, {-2, 0}});
        std::erase_if(all, [&](Way way) { return !backward && way.rows * forward_ < 0; });
        return all;
    }

    /// The next cell that way, or -1.
    int beyond(int cell, Way way) const {
        const int file = cell % diagram_.files + way.files;
        const int row = cell / diagram_.files + way.rows;
        return file < 0 || file >= diagram_.files || row < 0 || row >= diagram_.ranks
                   ? -1
                   : row * diagram_.files + file;
    }

    std::vector<int> free_cells(int from, Way way, bool far, const std::vector<int>& taken) const {
        std::vector<int> cells;
        for (int cell = beyond(from, way); cell >= 0 && (far || cells.empty()); cell = beyond(cell, way)) {
            const bool removed = has("removeAtOnce") && std::ranges::count(taken, cell) != 0;
            if (!diagram_.cells[cell].piece.empty() && cell != origin_ && !removed) break;
            cells.push_back(cell);
        }
        return cells;
    }

    void step() {
        const bool king = is_king(origin_);
        for (const Way way : ways(false, king)) {
            for (const int cell : free_cells(origin_, way, king && has("flyingKings"), {}))
                moves_[{origin_, cell, {}}] = !king && on_last_row(cell);
        }
    }

    /// False if there is no jump from there.
    bool capture_from(int from, bool king, Way came, const std::vector<int>& taken) {
        const bool flies = king && has("flyingKings");
        bool jumped = false;
        for (const Way way : ways(true, king || has("menCaptureBackward"))) {
            if (way.files == -came.files && way.rows == -came.rows && !has("kingsTurnBack")) continue;
            const std::vector<int> approach = flies ? free_cells(from, way, true, taken) : std::vector<int>();
            const int victim = beyond(approach.empty() ? from : approach.back(), way);
            if (victim < 0 || diagram_.cells[victim].piece.empty() || diagram_.cells[victim].side == us_)
                continue;
            if (std::ranges::count(taken, victim) != 0 ||
                (is_king(victim) && !king && !has("menCaptureKings")))
                continue;
            std::vector<int> landings =
                free_cells(victim, way, flies && !has("kingLanding", "behind"), taken);
            if (landings.empty()) continue;
            jumped = true;
            std::vector<int> all = taken;
            all.push_back(victim);
            bool goes_on = false;
            for (const int landing : landings) {
                const bool arrives = !king && on_last_row(landing);
                if (arrives && has("crowning", "stops")) continue;
                goes_on |= capture_from(landing, king || (arrives && has("crowning", "inPassing")), way, all);
            }
            if (goes_on) continue;
            if (is_king(victim) && has("kingLanding", "behindLastKing")) landings.resize(1);
            for (const int landing : landings) offer(landing, king, all);
        }
        return jumped;
    }

    void offer(int target, bool king, const std::vector<int>& taken) {
        const auto kings =
            static_cast<int>(std::ranges::count_if(taken, [&](int cell) { return is_king(cell); }));
        const auto pieces = static_cast<int>(taken.size());
        std::vector<int> merit;
        for (const std::string_view word : split_words(keys_.at("capturePriority"))) {
            if (word == "pieces") merit.push_back(pieces);
            if (word == "kings") merit.push_back(kings);
            if (word == "value") merit.push_back(100 * pieces + 99 * kings);
            if (word == "byKing") merit.push_back(is_king(origin_));
            for (const int cell : taken) {
                if (word == "earlyKings") merit.push_back(is_king(cell));
            }
        }
        if (merit < best_) return;
        if (merit > best_) moves_.clear();
        best_ = merit;
        moves_[{origin_, target, {taken.begin(), taken.end()}}] |=
            !is_king(origin_) && (king || on_last_row(target));
    }

    const Keys& keys_;
    Diagram diagram_;
    Side us_;
    int forward_;  ///< In rows of the diagram.
    int origin_ = 0;
    std::vector<int> best_;
    std::map<Key, Crowns> moves_;
};

/// Men and kings strewn over a third of the board, as a FEN.
std::string strewn_position(const Rules& rules, Random& random) {
    const Diagram diagram = rules.start()->diagram();
    std::array<std::string, 2> lists{":W", ":B"};
    const int most = std::min(rules.feature_map({})->max_pieces / 2, 8);
    std::array<int, 2> counts{};
    std::vector<int> cells(diagram.cells.size());
    std::iota(cells.begin(), cells.end(), 0);
    random.shuffle(cells);
    cells.resize(cells.size() / 3);
    for (const int cell : cells) {
        const int colour = random.between(0, 1);
        if (diagram.cells[cell].name.empty() || ++counts[colour] > most) continue;
        const bool king =
            random.below(3) == 0 || cell / diagram.files == (colour == 0 ? 0 : diagram.ranks - 1);
        lists[colour] += (king ? "K" : "") + diagram.cells[cell].name + ",";
    }
    return (random.below(2) == 0 ? "W" : "B") + lists[0] + lists[1];
}

using AnyDraughts = DefinedDraughtsTest;

TEST_F(AnyDraughts, MovesAreThoseOfASlowGeneratorAndSurviveTheirText) {
    Random random(1);
    int long_captures = 0;
    for (int game = 0; game < 150; ++game) {
        const Keys keys = random_keys(random);
        std::string text = "[any]\n";
        for (const auto& [key, value] : keys) text.append(key).append(" = ").append(value).append("\n");
        const OwnedRules rules = defined(text);
        for (int position = 0; position < 12; ++position) {
            const std::string fen = strewn_position(*rules, random);
            if (fen.find(',') == std::string::npos) continue;
            const auto board = board_of(rules, fen);
            std::map<SlowGenerator::Key, bool> moves;
            for (const MoveCode move : board->legal_moves()) {
                const MoveShape shape = board->shape(move);
                moves[{
                    shape.path.front(), shape.path.back(), {shape.captures.begin(), shape.captures.end()}}] =
                    !shape.promotion.empty();
                long_captures += shape.captures.size() >= 3 ? 1 : 0;
                const auto read = board->parse_move(board->move_text(move, Notation::plain), Notation::plain);
                ASSERT_TRUE(read && *read == move) << text << fen;
            }
            ASSERT_EQ(moves, SlowGenerator(keys, *board).moves()) << text << fen;
            ASSERT_EQ(moves.size(), board->perft(1)) << text << fen;
            ASSERT_EQ(board_of(rules, board->position_text(Notation::plain))->hash(), board->hash())
                << text << fen;
        }
    }
    EXPECT_GT(long_captures, 100);
}

}  // namespace
}  // namespace nihilo::draughts
