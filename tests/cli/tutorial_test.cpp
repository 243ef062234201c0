// Keeps the numbers of docs/nnue.md true. Each test works some out, and finds them on the page.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "arena/statistics.h"
#include "data/network_io.h"
#include "nnue/evaluator.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/program.h"
#include "system/errors.h"
#include "system/text_file.h"
#include "train/targets.h"

namespace nihilo {
namespace {

class Tutorial : public testing::Test {
protected:
    using Units = std::vector<int>;

    void SetUp() override {
        NIHILO_NEEDS_GAME("chess");
        map_ = require(game_named("chess").feature_map({}));
        before_ = board_at("chess", "", "e2e4 d7d5")->snapshot();
        after_ = board_at("chess", "", "e2e4 d7d5 e4d5")->snapshot();
    }

    /// However its words are spaced or wrapped.
    void expect_on_page(const std::string& text) const {
        const auto flattened = [](std::string words) {
            std::ranges::replace(words, '\n', ' ');
            return fmt::format(" {} ", fmt::join(split_words(words), " "));
        };
        EXPECT_TRUE(flattened(page_).find(flattened(text)) != std::string::npos)
            << "docs/nnue.md should say:\n"
            << text;
    }
    static std::string line(std::string_view label, const Units& units) {
        return fmt::format("{} {}\n", label, fmt::join(units, " "));
    }
    static std::string with_commas(int number) {
        return number < 1000 ? std::to_string(number)
                             : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
    }

    static int input(const FeatureMap& map, Side side, const Snapshot& position, PieceSquare piece_square) {
        return map.input(map.perspective(side, position.king_squares[index(side)]), piece_square);
    }
    /// Those of the pawn that leaves e4, the one that is taken, and the one that arrives on d5.
    std::array<int, 3> changed_inputs(Side side) const {
        return {input(map_, side, after_, 28), input(map_, side, after_, 384 + 35),
                input(map_, side, after_, 35)};
    }
    Units row(int input) const {
        return {&network_.feature_weights[16 * input], &network_.feature_weights[16 * input] + 16};
    }
    Units output_weights(Side side) const {
        const std::int16_t* first = &head_.weights[side == after_.mover ? 0 : 16];
        return {first, first + 16};
    }
    Units accumulator(const Snapshot& position, Side side) const {
        Units sums(network_.feature_biases.begin(), network_.feature_biases.end());
        for (const PieceSquare piece_square : position.piece_squares) {
            std::ranges::transform(sums, row(input(map_, side, position, piece_square)), sums.begin(),
                                   std::plus<>());
        }
        return sums;
    }
    int score() const { return Evaluator(network_, map_, scalar_kernels).evaluate(after_).value; }
    int percent() const { return static_cast<int>(std::lround(100 / (1 + std::exp(-score() / 300.0)))); }
    static std::string name(Side side) { return side == Side::first ? "White" : "Black"; }

    const Path root_ = Path(NIHILO_TEST_FILES).parent_path().parent_path();
    const std::string page_ = read_text(root_ / "docs/nnue.md");
    const std::string diagram_ = read_text(root_ / "docs/images/nnue.svg");
    const Network network_ = read_network(root_ / "docs/tutorial.nnue");
    const ScreluHead& head_ = std::get<ScreluHead>(network_.head);
    FeatureMap map_;
    Snapshot before_;
    Snapshot after_;
};

TEST_F(Tutorial, CommandsPrintWhatThePageShows) {
    const std::vector<std::string_view> lines = split(page_, '\n');
    int commands = 0;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        if (!lines[i].starts_with("$ nihilo ")) continue;
        std::string arguments(lines[i].substr(9));
        std::ranges::replace(arguments, '"', '\'');
        EXPECT_EQ(run_nihilo(arguments, root_).output, std::string(lines[i + 1]) + "\n");
        ++commands;
    }
    EXPECT_EQ(commands, 2);
    expect_on_page(fmt::format("work out that {} by hand.", score()));
}

TEST_F(Tutorial, LinksLeadToFiles) {
    int links = 0;
    for (std::size_t at = page_.find("]("); at != std::string::npos; at = page_.find("](", at + 1), ++links) {
        const std::string target = page_.substr(at + 2, page_.find_first_of("#)", at) - at - 2);
        EXPECT_TRUE(std::filesystem::exists(root_ / "docs" / target)) << target;
    }
    EXPECT_GT(links, 20);
}

TEST_F(Tutorial, InputsAndAccumulatorsAreTheNetworks) {
    const auto white = changed_inputs(Side::first);
    const auto black = changed_inputs(Side::second);
    expect_on_page(fmt::format("Our pawn on e4: {} | Their pawn on e5: {}", white[0], black[0]));
    expect_on_page(fmt::format("Their pawn on d5: {} | Our pawn on d4: {}", white[1], black[1]));
    expect_on_page(fmt::format("Our pawn on d5: {} | Their pawn on d4: {}", white[2], black[2]));
    for (const Side side : both_sides) {
        std::string table = line(name(side) + ", before", accumulator(before_, side));
        for (int change = 0; change < 3; ++change) {
            const int number = changed_inputs(side)[change];
            table += line(fmt::format("{} row {}", change < 2 ? '-' : '+', number), row(number));
            EXPECT_THAT(diagram_,
                        testing::HasSubstr(fmt::format("{} row {}<", change < 2 ? "−" : "+", number)));
        }
        expect_on_page(table + line(name(side) + ", after", accumulator(after_, side)));
    }
}

TEST_F(Tutorial, TheHeadsArithmeticGivesTheEnginesScore) {
    std::vector<int> sums;
    for (const Side side : {Side::second, Side::first}) {
        Units clipped = accumulator(after_, side);
        const Units weights = output_weights(side);
        std::vector<std::string> terms;
        int& sum = sums.emplace_back();
        for (int unit = 0; unit < 16; ++unit) {
            clipped[unit] = std::clamp(clipped[unit], 0, 255);
            sum += clipped[unit] * clipped[unit] * weights[unit];
            if (clipped[unit] != 0) terms.push_back(fmt::format("{}² × {}", clipped[unit], weights[unit]));
        }
        expect_on_page(line(name(side) + ", clipped", clipped) + line("output weights", weights) +
                       fmt::format("sum {} + {} + ... = {}", terms.at(0), terms.at(1), sum));
    }
    const int total = (sums[0] + sums[1]) / 255 + head_.biases[0];
    EXPECT_EQ(total * 300 / (255 * 64), score());
    expect_on_page(fmt::format("({} - {}) / 255 + {} = {} score {} × 300 / (255 × 64) = {}", sums[0],
                               -sums[1], head_.biases[0], total, total, score()));
    expect_on_page(fmt::format("So {} gives Black a chance of {}%.", score(), percent()));
    for (const int number : {sums[0], sums[1], score()})
        EXPECT_THAT(diagram_, testing::HasSubstr(fmt::format(">{}<", number)));
    EXPECT_THAT(diagram_, testing::HasSubstr(fmt::format(">{}% to win<", percent())));
}

TEST_F(Tutorial, TrainingAndQuantisingExamplesAreTheNetworks) {
    expect_on_page(fmt::format("The network said 0.{}, so the loss is {:.4f},", percent(),
                               std::pow(percent() / 100.0 - 0.5, 2)));
    const int unit = std::stoi(page_.substr(page_.find("Unit ") + 5));
    expect_on_page(
        fmt::format("Unit {} of Black's accumulator is {}, within the clip, and its output weight is {}.",
                    unit, accumulator(after_, Side::second).at(unit), output_weights(Side::second).at(unit)));
    expect_on_page(fmt::format("each of the {} rows", after_.piece_squares.size()));
    expect_on_page(fmt::format("{:.3f} becomes {}", row(35)[2] / 255.0, row(35)[2]));
    expect_on_page(fmt::format("{:.3f} becomes {}", head_.weights[0] / 64.0, head_.weights[0]));
    expect_on_page(fmt::format("{:.5f} becomes {}", head_.biases[0] / (255.0 * 64), head_.biases[0]));
}

TEST_F(Tutorial, KingBucketsAreTheFeatureMaps) {
    const Snapshot on_g1 = board_at("chess", "4k3/8/8/3P4/8/8/8/6K1 w - -")->snapshot();
    const Snapshot on_c1 = board_at("chess", "4k3/8/8/3P4/8/8/8/2K5 w - -")->snapshot();
    for (const std::string features : {"psq", "psqhm", "halfkav2hm8", "halfkav2hm32"}) {
        const FeatureMap map =
            require(game_named("chess").feature_map(parse_architecture(features + "-16")->features));
        expect_on_page(fmt::format("| `{}` | {} | {} | Input {} | Input {} |", features, map.buckets,
                                   with_commas(map.inputs()), with_commas(input(map, Side::first, on_g1, 35)),
                                   with_commas(input(map, Side::first, on_c1, 35))));
    }
}

TEST_F(Tutorial, TheShogiNetworkHasThoseSizes) {
    NIHILO_NEEDS_GAME("shogi");
    const Architecture shape = require(parse_architecture("halfkp-256-32-32"));
    const FeatureMap map = require(game_named("shogi").feature_map(shape.features));
    const Snapshot start = game_named("shogi").start()->snapshot();
    const auto active = std::ranges::count_if(start.piece_squares, [&](PieceSquare piece_square) {
        return input(map, Side::first, start, piece_square) != FeatureMap::unused;
    });
    expect_on_page(fmt::format("{} × {} = {} inputs, of which {} are active.", map.buckets,
                               with_commas(map.bucket_size), with_commas(map.inputs()), active));
    const auto expect_layer = [&](int from, int to) {
        expect_on_page(fmt::format("| {} | {} | {} |", with_commas(from), to, with_commas(from * to)));
    };
    expect_layer(map.inputs(), shape.width);
    for (const DenseLayer& layer : LayeredHead(shape).layers) expect_layer(layer.inputs, layer.outputs);
}

TEST_F(Tutorial, AnAntisymmetricNetworkScoresTheStartAsLevel) {
    NIHILO_NEEDS_GAME("english");
    const FeatureMap map = require(game_named("english").feature_map({}));
    const Network network =
        random_network("english", *parse_architecture("psq-16-anti"), map.inputs(), Random(1));
    const Score start =
        Evaluator(network, map, scalar_kernels).evaluate(game_named("english").start()->snapshot());
    expect_on_page(fmt::format("such as the start, scores exactly {}.", start.value));
}

TEST_F(Tutorial, TargetsAreTheTrainers) {
    // At this scale, these are chances of 0.5, 0.6 and 0.75. Every position has White to move.
    const TrainSettings settings{.lambda = 0.8, .score_scale = 2000};
    const std::vector<ReplayedPly> plies(3, {.quiet = true});
    std::vector<float> targets;
    Targets(settings).of_game({.scores = {0, 811, 2197}, .outcome = Outcome::first_wins}, plies, targets);
    expect_on_page(fmt::format("0.2 × 0.75 + 0.8 × 1 = {:.2f}", targets[2]));
    expect_on_page(fmt::format("0.2 × 0.60 + 0.8 × {:.2f} = {:.2f}", targets[2], targets[1]));
    expect_on_page(fmt::format("0.2 × 0.50 + 0.8 × {:.2f} = {:.3f}", targets[1], targets[0]));
}

TEST_F(Tutorial, TheGatesVerdictsAreTheSprts) {
    const Sprt sprt{.elo0 = 0, .elo1 = 50, .model = EloModel::logistic};
    expect_on_page(fmt::format("At {:+.2f} the newcomer is promoted, at {:+.2f} it", sprt.accept_from(),
                               sprt.reject_from()));
    for (const PairCounts& pairs : {PairCounts{1, 3, 7, 6, 3}, PairCounts{4, 12, 28, 24, 12}}) {
        expect_on_page(fmt::format("| {} | {:+.2f} | `{}` |", fmt::join(pairs, ", "),
                                   log_likelihood_ratio(pairs, sprt), verdict_text(judge(pairs, sprt))));
    }
}

}  // namespace
}  // namespace nihilo
