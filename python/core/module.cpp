#include "bindings.h"

namespace nihilo::python {
namespace {

/// The module owns it.
py::handle input_error;

void translate(std::exception_ptr failure) {
    try {
        std::rethrow_exception(std::move(failure));
    } catch (const py::builtin_exception& error) {
        error.set_error();
    } catch (const InputError& error) {
        PyErr_SetObject(input_error.ptr(), decoded(error.what()).ptr());
    } catch (const std::runtime_error& error) {
        PyErr_SetObject(PyExc_RuntimeError, decoded(error.what()).ptr());
    }
}

void bind_errors(py::module_& module) {
    input_error = PyErr_NewExceptionWithDoc(
        "nihilo.InputError", "An argument or a file is at fault. The message names it, and the cause.",
        PyExc_ValueError, nullptr);
    module.attr("InputError") = input_error;
    py::register_local_exception_translator(translate);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
    module.attr("version") = NIHILO_VERSION;
    bind_errors(module);
    bind_tasks(module);
    bind_games(module);
    bind_boards(module);
    bind_networks(module);
    bind_search(module);
    bind_data(module);
    bind_commands(module);
}

}  // namespace nihilo::python
