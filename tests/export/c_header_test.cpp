#include "data/c_header.h"

#include <set>

#include "data/foreign_networks.h"
#include "data/samples.h"
#include "export/exported.h"
#include "export/exported_networks.h"
#include "nnue/evaluator.h"

#define EXPORTED(name) extern "C" const Exported name;  // NOLINT(bugprone-macro-parentheses)
#include "exported.inc"
#undef EXPORTED

namespace nihilo::samples {
namespace {

using testing::HasSubstr;

const std::vector<const Exported*> exported_headers{
#define EXPORTED(name) &(name),
#include "exported.inc"
#undef EXPORTED
};

const Exported& exported(std::string_view game, std::string_view arch) {
    return **std::ranges::find_if(exported_headers, [&](const Exported* header) {
        return header->game == game && header->arch == arch;
    });
}

/// Those of `position` that `other` lacks.
std::vector<int> beyond(const Snapshot& position, const Snapshot& other) {
    const std::set<int> known(other.piece_squares.begin(), other.piece_squares.end());
    std::vector<int> list(position.piece_squares.begin(), position.piece_squares.end());
    std::erase_if(list, [&](int piece_square) { return known.contains(piece_square); });
    return list;
}

class CHeader : public testing::TestWithParam<const Exported*> {};

TEST_P(CHeader, GivesNihilosIntegerFromScratchByUpdatesAndFromText) {
    const Exported& header = *GetParam();
    const Rules& rules = exported_game(header.game);
    const Network network = exported_network(rules, header.arch);
    const FeatureMap map = require(rules.feature_map(network.architecture.features));
    Evaluator evaluator(network, map, fastest_kernels(network.architecture.width));
    ASSERT_EQ(header.evaluate_fen == nullptr,
              rules.info().name == "crazyhouse" || &rules == &exported_game("turned"));

    constexpr int fresh = 2;
    int line = 0;  // The state that follows the game. Every third update is made in place.
    int positions = 0;
    Snapshot before;
    std::set<int> scores;
    for_random_boards(rules, 1000, [&](const Board& board) {
        const Snapshot now = board.snapshot();
        const std::vector<int> all = beyond(now, {});
        header.set(fresh, all.data(), static_cast<int>(all.size()));
        if (board.moves().empty()) {
            header.set(line, all.data(), static_cast<int>(all.size()));
        } else {
            const std::vector<int> removed = beyond(before, now);
            const std::vector<int> added = beyond(now, before);
            const int previous = std::exchange(line, ++positions % 3 == 0 ? line : 1 - line);
            header.update(line, previous, removed.data(), static_cast<int>(removed.size()), added.data(),
                          static_cast<int>(added.size()));
        }
        before = now;

        const int expected = evaluator.evaluate(now).value;
        scores.insert(expected);
        const std::string text = board.position_text(Notation::plain);
        for (const int state : {fresh, line}) {
            if (header.choose != nullptr)
                header.choose(state, now.king_squares[0], now.king_squares[1], now.pieces);
            ASSERT_EQ(header.evaluate(state, index(now.mover)), expected) << text << ", state " << state;
        }
        if (header.evaluate_fen != nullptr) {
            ASSERT_EQ(header.evaluate_fen(text.c_str()), expected) << text;
        }
    });
    EXPECT_GT(scores.size(), 100U);
}

TEST_P(CHeader, ReadsDamagedTextSafely) {
    const Exported& header = *GetParam();
    if (header.evaluate_fen == nullptr) GTEST_SKIP() << "this game's header reads no text";
    Random random(5);
    int refused = 0;
    for_random_boards(exported_game(header.game), 200, [&](const Board& board) {
        std::string text = board.position_text(Notation::plain);
        const auto somewhere = [&] { return random.below(static_cast<std::uint32_t>(text.size())); };
        const std::string piece = text.substr(somewhere(), random.below(30));
        text.insert(somewhere(), piece);
        text[somewhere()] = static_cast<char>(random.below(4) == 0 ? random.below(256) : text[somewhere()]);
        const int score = header.evaluate_fen(text.c_str());
        refused += score == -32768 ? 1 : 0;
        EXPECT_TRUE(score == -32768 || std::abs(score) <= max_evaluation.value) << text;
    });
    EXPECT_GT(refused, 100);
    EXPECT_EQ(header.evaluate_fen(""), -32768);
}

INSTANTIATE_TEST_SUITE_P(Exported, CHeader, testing::ValuesIn(exported_headers), [](const auto& tested) {
    std::string name = fmt::format("{}_{}", tested.param->game, tested.param->arch);
    std::ranges::replace(name, '-', '_');
    return name;
});

void expect_nihilos_score(std::string_view game, std::string_view arch,
                          const std::vector<const char*>& texts) {
    const Network network = exported_network(game_named(game), arch);
    const FeatureMap map = require(game_named(game).feature_map(network.architecture.features));
    Evaluator evaluator(network, map, scalar_kernels);
    for (const char* text : texts) {
        EXPECT_EQ(exported(game, arch).evaluate_fen(text),
                  evaluator.evaluate(board_at(game, text)->snapshot()).value)
            << text;
    }
}

TEST(CHeaderText, TakesPositionsThatNoGameFromTheStartReaches) {
    NEED_GAME("shogi");
    for (const char* arch : {"halfkp-16-32-32", "psqhm3-16-out4", "psqhm-16-attacks"}) {
        expect_nihilos_score(
            "shogi", arch,
            {"lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
             "4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", "4k4/9/9/9/9/9/9/9/K8 w 2R2B4G4S4N4L18P 1"});
    }
}

TEST(CHeaderText, ListsNoAttacksOnTheKingsOfASideThatHasTwo) {
    NEED_GAME("shogi");
    const auto evaluate = exported("shogi", "psqhm-16-attacks").evaluate_fen;
    const Rules& shogi = game_named("shogi");
    Snapshot position = board_at("shogi", "9/1G7/9/9/4K4/9/9/7G1/8k b - 1")->snapshot();
    position.piece_squares.push_back(1134 + 81 * 7 + 72);
    position.attack_facts[1].clear();
    // Each of Black's golds is attacked by a king, and not defended.
    position.attack_facts[0].push_back(position.attack_facts[0].back());
    const Network network = exported_network(shogi, "psqhm-16-attacks");
    const FeatureMap map = require(shogi.feature_map(network.architecture.features));
    EXPECT_EQ(evaluate("k8/1G7/9/9/4K4/9/9/7G1/8k b - 1"),
              Evaluator(network, map, scalar_kernels).evaluate(position).value);
}

TEST(CHeaderText, TakesPositionsAsPeopleWriteThem) {
    NEED_GAME("chess");
    NEED_GAME("international");
    expect_nihilos_score("chess", "halfkav2hm8-16-out8",
                         {"  4k3/8/8/8/8/8/4P3/1K6  b - -\r\n", "4k3/8/8/8/8/8/4P3/1K6 w - - 0 1"});
    expect_nihilos_score("international", "psq-48-8-out5",
                         {"W:W31-50:B1-20", "B:BK1-3, 7:WK46,33.", "W:W:B5", "W:W31:B12:H0:F1"});
    const auto evaluate = exported("chess", "halfkav2hm8-16-out8").evaluate_fen;
    for (const char* text :
         {"4k3/8/8/8/8/8/4P3/1K6", "4k3/8/8/8/8/8/4P3/1K7 w", "4k3/8/8/8/8/8/4P3/1K6 white"})
        EXPECT_EQ(evaluate(text), -32768) << text;
}

TEST(CHeaderFile, NamesThePiecesAndSquaresAndIsNotReadBack) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const Path path = folder / "own.h";
    write_network_as(path, output_format(path, "", game_named("chess"), true), network("chess", "psq-16"));
    const Bytes bytes = read_file(path);
    const std::string text(bytes.begin(), bytes.end());
    for (const char* part : {"NNUE_WHITE = 0, NNUE_BLACK = 1", "NNUE_WHITE_KNIGHT = 64,",
                             "NNUE_BLACK_KING = 704\n", "a8 = 56", "e2 = 12"})
        EXPECT_TRUE(text.find(part) != std::string::npos) << part;
    EXPECT_THAT(input_error([&] { read_network_as(path, input_format(path, "", nullptr)); }),
                HasSubstr("only written"));
}

}  // namespace
}  // namespace nihilo::samples
