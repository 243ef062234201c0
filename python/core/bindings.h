// The parts of the module nihilo._core. It is private: the classes in python/nihilo check the types and
// ranges of arguments, and turn these plain tuples and bytes into typed results. _core.pyi lists it all.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules.h"
#include "system/errors.h"

namespace nihilo::python {

namespace py = pybind11;

void bind_tasks(py::module_& module);
void bind_games(py::module_& module);
void bind_boards(py::module_& module);
void bind_networks(py::module_& module);
void bind_search(py::module_& module);
void bind_data(py::module_& module);
void bind_commands(py::module_& module);

/// A name may come to stand for other rules, so Python's objects keep this instead. The rules last for ever.
struct GameHandle {
    const Rules& rules;
};

/// An InputError once the game has a verdict.
void require_ongoing(const Board& board);

/// Messages may quote a file's name, which need not be UTF-8.
inline py::str decoded(std::string_view text) {
    return py::bytes(text.data(), text.size()).attr("decode")("utf-8", "backslashreplace");
}

/// For numpy.frombuffer. So the module needs NumPy neither to build nor to load, and suits any version of it.
template <class List>
py::bytearray bytes_of(const List& list) {
    if (list.empty()) return {};
    return {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(list[0])};
}

}  // namespace nihilo::python
