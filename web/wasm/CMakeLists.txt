# nihilo.wasm: the C interface, and what JavaScript needs beside it.
add_executable(nihilo_wasm glue.cpp)
set_target_properties(nihilo_wasm PROPERTIES OUTPUT_NAME nihilo SUFFIX .wasm)
target_link_libraries(nihilo_wasm PRIVATE nihilo_capi)

set(header ${PROJECT_SOURCE_DIR}/include/nihilo.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "nihilo_[a-z_]+\\(" exports "${declarations}")
list(TRANSFORM exports REPLACE "(.+)\\(" "LINKER:--export=\\1")

# With the stack first, an overflow traps and overwrites nothing.
target_link_options(nihilo_wasm PRIVATE -mexec-model=reactor ${exports} LINKER:--export=malloc,--export=free
                    LINKER:--stack-first,-z,stack-size=1048576,--strip-all)
