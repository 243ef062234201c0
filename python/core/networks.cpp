// Networks, which never change once they are loaded, and the evaluations that are made of them.
#include "data/game_list.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "players/nets.h"
#include "search/evaluation.h"
#include "task.h"

namespace nihilo::python {
namespace {

std::unique_ptr<Task> start_reading_network(const std::string& path) {
    return start_task([path](const TaskContext& /*context*/) {
        return parcel_of(std::make_shared<Network>(read_network(path)));
    });
}

Network built_in_network(GameHandle game) {
    const Evaluation evaluation = find_evaluation("default", game.rules);
    if (!evaluation.network)
        throw InputError(std::string(game.rules.info().name) + " has no built-in network");
    return *evaluation.network;
}

py::dict facts_of(const Network& network) {
    using namespace py::literals;
    const Lineage& lineage = network.lineage;
    const Quantisation& scales = network.quantisation;
    return py::dict("game"_a = decoded(network.game), "rules"_a = decoded(network.definition),
                    "arch"_a = to_string(network.architecture), "inputs"_a = network.inputs,
                    "fingerprint"_a = fingerprint_text(fingerprint(network)),
                    "origin"_a = to_string(lineage.origin), "generation"_a = lineage.generation,
                    "positions"_a = lineage.positions, "score_scale"_a = scales.score_scale,
                    "activation_one"_a = scales.activation_one, "weight_one"_a = scales.weight_one,
                    "output_divisor"_a = scales.output_divisor,
                    "output_buckets"_a = network.architecture.output_buckets);
}

/// The head's arrays in the file's order, each with the bytes of one of its integers. Rows are joined.
py::list head_arrays(const Network& network) {
    std::vector<std::pair<std::size_t, std::string>> arrays;
    const auto add = [&](const auto* run, std::size_t count) {
        if (arrays.empty() || arrays.back().first != sizeof(*run)) arrays.emplace_back(sizeof(*run), "");
        arrays.back().second.append(reinterpret_cast<const char*>(run), count * sizeof(*run));
    };
    std::visit([&]<class Type>(const Type& head) { Type::for_each_array(head, add); }, network.head);
    py::list list;
    for (const auto& [size, bytes] : arrays) list.append(py::make_tuple(size, bytes_of(bytes)));
    return list;
}

py::tuple arrays_of(const Network& network) {
    return py::make_tuple(bytes_of(network.feature_weights), bytes_of(network.feature_biases),
                          bytes_of(network.mover_weights), head_arrays(network));
}

Foreign foreign_if(bool allowed) {
    return allowed ? Foreign::allow : Foreign::refuse;
}

}  // namespace

void bind_networks(py::module_& module) {
    py::class_<Network, std::shared_ptr<Network>>(module, "Network")
        .def("facts", facts_of)
        .def("meet_game", [](const Network& network) { (void)stored_game(network.label()); })
        .def("arrays", arrays_of)
        .def("to_bytes", [](const Network& network) { return bytes_of(save_network(network)); })
        .def("write", [](const Network& network, const std::string& path, bool force) {
            check_output(path, force ? Existing::replace : Existing::refuse);
            write_network(path, network);
        });
    module.def("read_network", start_reading_network);
    module.def("built_in_network", built_in_network);
    module.def("network_from_bytes", [](const std::string& bytes) {
        return require(load_network({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}));
    });

    const py::class_<Evaluation> evaluation(module, "Evaluation");
    module.def("find_evaluation", [](GameHandle game, const std::string& net, bool foreign) {
        return find_evaluation(net, game.rules, foreign_if(foreign));
    });
    module.def("evaluation_by", [](GameHandle game, const Network& network, bool foreign) {
        return require(evaluation_by(network, game.rules, foreign_if(foreign)));
    });
}

}  // namespace nihilo::python
