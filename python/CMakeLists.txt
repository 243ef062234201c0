# nihilo._core, the compiled half of the Python package. setup.py builds it and puts it in the wheel.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
pybind11_add_module(nihilo_python MODULE NO_EXTRAS ${sources})
set_target_properties(nihilo_python PROPERTIES OUTPUT_NAME _core)
target_link_libraries(nihilo_python PRIVATE nihilo_cli)
# Another module may bring its own copy of a library that is linked in here.
target_link_options(nihilo_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# The bindings are slow to optimise, and only the loops that fill batches are hot.
target_compile_options(nihilo_python PRIVATE $<$<CONFIG:Release>:-Og>)
set_source_files_properties(core/dataset.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)

install(TARGETS nihilo_python DESTINATION nihilo COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS nihilo DESTINATION bin COMPONENT python EXCLUDE_FROM_ALL)

# The licences of the libraries that are compiled in.
get_property(compiled GLOBAL PROPERTY nihilo_compiled_libraries)
foreach(library IN LISTS compiled)
  get_property(licences GLOBAL PROPERTY nihilo_${library}_licences)
  install(FILES ${licences} DESTINATION nihilo/licences/${library} COMPONENT python EXCLUDE_FROM_ALL)
endforeach()
if(NIHILO_COMPILER_LICENCES)
  install(FILES ${NIHILO_COMPILER_LICENCES} DESTINATION nihilo/licences/libc COMPONENT python EXCLUDE_FROM_ALL)
endif()
