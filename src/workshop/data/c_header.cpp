#include "data/c_header.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "data/c_text.h"
#include "data/network_io.h"
#include "data/piece_legend.h"
#include "nnue/evaluator.h"
#include "nnue/network_file.h"

namespace nihilo {
namespace {

constexpr std::string_view c_header_template =
#include "data/c_header.inc"
    ;

// The C that lists each game's attack facts.
constexpr std::string_view c_chess_attacks =
#include "data/c_chess_attacks.inc"
    ;
constexpr std::string_view c_shogi_attacks =
#include "data/c_shogi_attacks.inc"
    ;

/// The most bytes that C99 promises a string literal.
constexpr int longest_c_string = 4095;

template <class Numbers>
std::string c_array(std::string_view type, std::string_view name, const Numbers& numbers) {
    return fmt::format("static const {} nnue_{}[{}] = {{\n{}\n}};", type, name, numbers.size(),
                       c_numbers(numbers));
}

// Each head gives its arrays as "head", and keeps its own section of the template.

void add_c_head(const ScreluHead& head, const Quantisation& scales, TemplateValues& values) {
    values["screlu"] = "";
    values["qa"] = std::to_string(scales.activation_one);
    values["qb"] = std::to_string(scales.weight_one);
    values["head"] = c_array("int16_t", "output_weights", head.weights) + "\n" +
                     c_array("int32_t", "output_biases", head.biases);
}

void add_c_head(const LayeredHead& head, const Quantisation& scales, TemplateValues& values) {
    if (head.antisymmetric) values["antisymmetric"] = "";
    values["output_divisor"] = std::to_string(scales.output_divisor);
    std::vector<std::string> arrays;
    for (std::size_t number = 1; number <= head.layers.size(); ++number) {
        const DenseLayer& layer = head.layers[number - 1];
        std::vector<std::int8_t> weights;
        for (int row = 0; row < std::ssize(layer.biases); ++row)
            weights.insert(weights.end(), layer.row(0, row), layer.row(0, row) + layer.inputs);
        arrays.push_back(c_array("int8_t", fmt::format("weights_{}", number), weights));
        arrays.push_back(c_array("int32_t", fmt::format("biases_{}", number), layer.biases));
        values["layers"] += fmt::format(
            fmt::runtime(
                number < head.layers.size()
                    ? "    uint8_t units_{0}[{3}];\n"
                      "    nnue_hidden_layer(units_{0}, {3}, units_{1}, {2}, nnue_weights_{0}, "
                      "nnue_biases_{0}, "
                      "bucket);\n"
                    : "    return (int64_t)nnue_dot(units_{1}, nnue_weights_{0} + bucket * {2}, {2}) + "
                      "nnue_biases_{0}[bucket];"),
            number, number - 1, layer.inputs, layer.outputs);
    }
    values["head"] = fmt::format("{}", fmt::join(arrays, "\n"));
}

template <class Weight>
std::vector<Weight> row_by_row(const StripLayer<Weight>& layer) {
    std::vector<Weight> weights;
    for (int row = 0; row < std::ssize(layer.biases); ++row) {
        for (int input = 0; input < layer.inputs; ++input)
            weights.push_back(layer.weights[layer.place(row, input)]);
    }
    return weights;
}

void add_c_head(const PairwiseHead& head, const Quantisation& /*scales*/, TemplateValues& values) {
    values["pairwise"] = "";
    values["first_size"] = std::to_string(head.first_size);
    values["second_size"] = std::to_string(head.second_size);
    const std::array arrays{c_array("int8_t", "weights_1", row_by_row(head.first)),
                            c_array("int32_t", "biases_1", head.first.biases),
                            c_array("int16_t", "weights_2", row_by_row(head.second)),
                            c_array("int32_t", "biases_2", head.second.biases),
                            c_array("int16_t", "output_weights", head.output_weights),
                            c_array("int32_t", "output_biases", head.output_biases)};
    values["head"] = fmt::format("{}", fmt::join(arrays, "\n"));
}

void add_c_weights(const Network& network, TemplateValues& values) {
    const int width = network.architecture.width;
    const int part_width = 2 * width <= longest_c_string ? width : width / 2;
    static_assert(max_width <= longest_c_string && 2 * (max_width - width_step) <= longest_c_string);
    values["width"] = std::to_string(width);
    values["part_width"] = std::to_string(part_width);
    values["row_count"] = std::to_string(network.feature_weights.size() / part_width);
    std::string& rows = values["rows"];
    Bytes part(part_width * sizeof(std::int16_t));
    for (std::size_t first = 0; first < network.feature_weights.size(); first += part_width) {
        if (first > 0) rows += ",\n";
        std::memcpy(part.data(), &network.feature_weights[first], part.size());
        append_c_bytes(part, rows);
    }
    values["biases"] = c_numbers(network.feature_biases);
    if (!network.mover_weights.empty()) values["mover_weights"] = c_numbers(network.mover_weights);
    values["score_scale"] = std::to_string(network.quantisation.score_scale);
    std::visit([&](const auto& head) { add_c_head(head, network.quantisation, values); }, network.head);
}

void add_c_features(const FeatureMap& map, int output_buckets, TemplateValues& values) {
    values["table_size"] = std::to_string(map.piece_square_count());
    values["max_listed"] = std::to_string(map.max_piece_squares);
    values["king_squares"] = std::to_string(std::max(map.perspectives[0].size(), map.perspectives[1].size()));
    std::vector<std::string> sides;
    for (const auto& perspectives : map.perspectives) {
        std::vector<std::string> items;
        items.reserve(perspectives.size());
        for (const auto [bucket, table] : perspectives)
            items.push_back(fmt::format("{{{}, {}}}", bucket * map.bucket_size, table));
        sides.push_back(c_braced(c_list(items)));
    }
    values["perspectives"] = sides[0] + ",\n" + sides[1];
    values["table_count"] = std::to_string(map.tables.size());
    values["tables"] = c_lists_of_numbers(map.tables);
    std::vector<int> buckets;
    for (int pieces = 0; pieces <= map.max_pieces; ++pieces)
        buckets.push_back(map.output_bucket(pieces, output_buckets));
    values["max_pieces"] = std::to_string(map.max_pieces);
    values["output_buckets"] = c_numbers(buckets);
}

std::string side_constant(const GameInfo& game, Side side) {
    return "NNUE_" + c_constant_name(game.side_names[index(side)]);
}

/// By the piece-square that each stands for.
std::map<int, std::string> piece_constants(const GameInfo& game, const PieceLegend& legend) {
    std::map<int, std::string> constants;
    for (const auto* runs : {&legend.on_board, &legend.in_hand}) {
        for (const PieceLegend::Run& run : *runs) {
            constants[run.first] = side_constant(game, run.side) + "_" + c_constant_name(run.piece) +
                                   (runs == &legend.in_hand ? "_IN_HAND" : "");
        }
    }
    return constants;
}

/// A comment that gives each square's name and number, where the game's diagrams draw it.
std::string board_comment(const PieceLegend& legend) {
    std::vector<std::string> lines;
    for (std::size_t cell = 0; cell < legend.cell_squares.size(); ++cell) {
        if (cell % legend.board.files == 0) lines.emplace_back("//  ");
        const int square = legend.cell_squares[cell];
        lines.back() +=
            square < 0 ? "    .    " : fmt::format("{:>4} = {:<2}", legend.board.cells[cell].name, square);
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string c_labels(const std::vector<PieceLegend::Run>& runs) {
    std::vector<std::string> items;
    items.reserve(runs.size() + 1);
    for (const PieceLegend::Run& run : runs)
        items.push_back(fmt::format("{{{}, {}, {}}}", c_string(run.label), run.first, run.count));
    items.emplace_back(R"({"", 0, 0})");
    return c_list(items);
}

void add_c_text_reader(const PieceLegend& legend, TemplateValues& values) {
    values["text"] = "";
    values[legend.text_form == PieceLegend::TextForm::rows ? "rows_text" : "lists_text"] = "";
    values["first_letter"] = fmt::format("'{}'", legend.mover_letters[0]);
    values["second_letter"] = fmt::format("'{}'", legend.mover_letters[1]);
    values["board_labels"] = c_labels(legend.on_board);
    values["hand_labels"] = c_labels(legend.in_hand);
    values["files"] = std::to_string(legend.board.files);
    values["ranks"] = std::to_string(legend.board.ranks);
    std::vector<std::vector<int>> rows(legend.board.ranks);
    std::vector<std::string> names(std::ranges::max(legend.cell_squares) + 1);
    for (std::size_t cell = 0; cell < legend.cell_squares.size(); ++cell) {
        const int square = legend.cell_squares[cell];
        rows[cell / legend.board.files].push_back(square);
        if (square >= 0) names[square] = c_string(legend.board.cells[cell].name);
    }
    values["cells"] = c_lists_of_numbers(rows);
    values["squares"] = std::to_string(names.size());
    values["square_names"] = c_list(names);
}

void add_c_legend(const Rules& rules, const FeatureMap& map, const PieceLegend& legend,
                  TemplateValues& values) {
    values["legend"] = "";
    values["board"] = board_comment(legend);
    values["board_piece_squares"] = std::to_string(legend.board_piece_squares);
    std::vector<std::string> lines;
    for (const auto& [first, name] : piece_constants(rules.info(), legend))
        lines.push_back(fmt::format("    {} = {}", name, first));
    values["pieces"] = fmt::format("{}", fmt::join(lines, ",\n"));
    if (!legend.in_hand.empty()) values["hands"] = "";

    if (legend.king_rule == PieceLegend::KingRule::wings) values["wings"] = c_lists_of_numbers(legend.wings);
    if (legend.king_rule == PieceLegend::KingRule::kings) {
        const KingSquares start = rules.start()->snapshot().king_squares;
        values["kings"] = fmt::format("{}", fmt::join(map.king_piece_squares, ", "));
        values["start_kings"] = fmt::format("{}, {}", start[0], start[1]);
        // Only features that have a row for the missing pieces need to count them.
        if (legend.missing.count > 0 && map.tables[0][legend.missing.first] != FeatureMap::unused) {
            values["missing"] = std::to_string(legend.missing.count);
            values["first_missing"] = std::to_string(legend.missing.first);
        }
    }
    if (legend.king_rule != PieceLegend::KingRule::none) values["anchor"] = "";
    if (legend.text_form != PieceLegend::TextForm::other) add_c_text_reader(legend, values);
}

/// Those of `position` that `other` lacks, as the header's user would write them.
std::vector<std::string> piece_squares_beyond(const Snapshot& position, const Snapshot& other,
                                              const std::map<int, std::string>& constants) {
    std::vector<std::string> items;
    for (const PieceSquare piece_square : position.piece_squares) {
        if (std::ranges::count(other.piece_squares, piece_square) > 0) continue;
        auto run = constants.upper_bound(piece_square);
        if (run == constants.begin()) {
            items.push_back(std::to_string(piece_square));
        } else {
            --run;
            items.push_back(fmt::format("{} + {}", run->second, piece_square - run->first));
        }
    }
    return items;
}

/// The start position and one move, with their scores, for the header's first comment.
void add_c_example(const Network& network, const Rules& rules, const FeatureMap& map,
                   const std::map<int, std::string>& constants, TemplateValues& values) {
    Evaluator evaluator(network, map, scalar_kernels);
    const auto add_position = [&](const std::string& name, const Snapshot& position) {
        values[name + "_mover"] = side_constant(rules.info(), position.mover);
        values[name + "_score"] = std::to_string(evaluator.evaluate(position).value);
        values[name + "_choice"] =
            fmt::format("{}, {}, {}", position.king_squares[0], position.king_squares[1], position.pieces);
    };
    const auto add_list = [&](const std::string& name, const std::vector<std::string>& items) {
        values[name] =
            items.empty() ? "0" : fmt::format("{}", fmt::join(items, ", "));  // C has no empty array.
        values[name + "_count"] = std::to_string(items.size());
    };
    const auto board = rules.start();
    const Snapshot start = board->snapshot();
    values["start_text"] = board->position_text(Notation::plain);
    add_position("start", start);
    add_list("start", piece_squares_beyond(start, {}, {}));

    const std::vector<MoveCode> moves = board->legal_moves();
    if (moves.empty()) return;
    const std::string move = board->move_text(moves.front(), Notation::plain);
    if (!board->play(moves.front())) return;
    values["move"] = move;
    const Snapshot next = board->snapshot();
    add_position("next", next);
    add_list("removed", piece_squares_beyond(start, next, constants));
    add_list("added", piece_squares_beyond(next, start, constants));
}

}  // namespace

Result<std::string> c_header(const Network& network, const Rules& rules) {
    const Result<FeatureMap> map = rules.feature_map(network.architecture.features);
    if (!map) return map.error();
    if (map->inputs() != network.inputs)
        return Error{
            fmt::format("it has {} inputs, and its features need {}", network.inputs, map->inputs())};

    const GameInfo& game = rules.info();
    TemplateValues values{
        {"title", std::string(game.title)},
        {"arch", to_string(network.architecture)},
        {"fingerprint", fingerprint_text(fingerprint(network))},
        {"max_score", std::to_string(max_evaluation.value)},
        {"sides", side_constant(game, Side::first) + " = 0, " + side_constant(game, Side::second) + " = 1"}};
    add_c_features(*map, network.architecture.output_buckets, values);
    add_c_weights(network, values);
    FeatureSet pieces_alone = map->set;
    pieces_alone.attacks = false;
    const FeatureMap piece_map = *rules.feature_map(pieces_alone);
    values["piece_squares"] = std::to_string(piece_map.piece_square_count());
    if (map->set.attacks) {
        if (network.game != "chess" && network.game != "shogi")
            return Error{"this game's attack inputs have no form in C"};
        values["attacks"] = network.game == "chess" ? c_chess_attacks : c_shogi_attacks;
        values["fact_count"] = std::to_string(map->bucket_size - piece_map.bucket_size);
        values["max_facts"] = std::to_string(max_attack_facts);
    }
    const std::optional<PieceLegend> legend = piece_legend(rules, piece_map);
    if (legend) add_c_legend(rules, *map, *legend, values);
    add_c_example(network, rules, *map,
                  legend ? piece_constants(game, *legend) : std::map<int, std::string>(), values);
    return fill_template(c_header_template, values);
}

}  // namespace nihilo
