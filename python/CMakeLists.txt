# nihilo._core, the compiled half of the Python package. setup.py builds it and puts it in the wheel.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
pybind11_add_module(nihilo_python MODULE NO_EXTRAS ${sources})
set_target_properties(nihilo_python PROPERTIES OUTPUT_NAME _core)
target_link_libraries(nihilo_python PRIVATE nihilo_cli)

# The bindings are slow to optimise, and only the loops that fill batches are hot.
target_compile_options(nihilo_python PRIVATE $<$<CONFIG:Release>:-Og>)
set_source_files_properties(core/dataset.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)

install(TARGETS nihilo_python DESTINATION nihilo COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS nihilo DESTINATION bin COMPONENT python EXCLUDE_FROM_ALL)
