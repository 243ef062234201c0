// The bindings of dataset.h.
#include <fmt/core.h>

#include "data/game_list.h"
#include "dataset.h"
#include "task.h"

namespace nihilo::python {
namespace {

Encoder encoder_named(GameHandle game, const std::string& arch) {
    const bool features_only = arch.find('-') == std::string::npos;  // The width makes no difference here.
    return {game.rules, require(parse_architecture(features_only ? arch + "-16" : arch), "arch")};
}

Encoder encoder_of(GameHandle game, const Network& network) {
    const Rules& rules = game.rules;
    return {rules, require(evaluation_by(network, rules), "arch").network->architecture};
}

std::pair<py::bytearray, int> encode(const Encoder& encoder, const Board& board) {
    if (!suits(board.rules().info().label(), encoder.rules())) {
        throw InputError(fmt::format("the board is of {}, and the features are those of {}",
                                     name_beside(board.rules(), encoder.rules()),
                                     encoder.rules().info().name));
    }
    const Snapshot position = board.snapshot();
    SampleBlock packed;
    packed.add(position, 0, Outcome::draw, encoder.has_attack_inputs());
    std::vector<std::int32_t> inputs;
    encoder.append_inputs(packed[0].piece_squares(), position.king_squares, position.mover, inputs);
    return {bytes_of(inputs), encoder.output_bucket(position.pieces)};
}

std::unique_ptr<Task> start_opening(const std::map<std::string, std::vector<std::string>>& values) {
    return start_task([values](const TaskContext& context) {
        return parcel_of(std::make_shared<Dataset>(Arguments(values, context.monitor)));
    });
}

std::unique_ptr<Task> start_reading_games(const std::shared_ptr<Dataset>& dataset, std::size_t block) {
    return start_task([=](const TaskContext& /*context*/) {
        return parcel_of(
            std::pair(dataset->blocks().at(block).data->file->rules().info().name, dataset->games_of(block)));
    });
}

std::shared_ptr<Pass> begin_pass(const std::shared_ptr<Dataset>& dataset, const Encoder& encoder,
                                 std::optional<bool> held_out, std::optional<std::uint64_t> seed) {
    std::optional<Split> split;
    if (held_out) split = *held_out ? Split::validation : Split::training;
    return std::make_shared<Pass>(dataset, encoder, split, seed);
}

std::unique_ptr<Task> start_batch(const std::shared_ptr<Pass>& pass, std::size_t size) {
    return start_task([=](const TaskContext& context) -> Parcel {
        return [batch = pass->next(size, context.monitor.stop)] {
            return py::make_tuple(bytes_of(batch.inputs), bytes_of(batch.buckets), bytes_of(batch.movers),
                                  bytes_of(batch.targets), bytes_of(batch.scores), bytes_of(batch.results));
        };
    });
}

}  // namespace

void bind_data(py::module_& module) {
    py::class_<Encoder>(module, "Encoder")
        .def("input_count", &Encoder::input_count)
        .def("max_active", &Encoder::max_active)
        .def("encode", encode);
    module.def("encoder_named", encoder_named);
    module.def("encoder_of", encoder_of);

    py::class_<Pass, std::shared_ptr<Pass>>(module, "Pass").def("next", start_batch);
    py::class_<Dataset, std::shared_ptr<Dataset>>(module, "Dataset")
        .def("game", [](const Dataset& dataset) { return GameHandle{dataset.rules()}; })
        .def("position_count", &Dataset::position_count)
        .def("block_count", [](const Dataset& dataset) { return dataset.blocks().size(); })
        .def("games", start_reading_games)
        .def("begin_pass", begin_pass);
    module.def("open_dataset", start_opening);
}

}  // namespace nihilo::python
