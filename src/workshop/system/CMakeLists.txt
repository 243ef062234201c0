nihilo_folder(system USES nihilo_core fmt::fmt Threads::Threads)

# Debian's libuv comes with no file for find_package.
find_library(NIHILO_LIBUV uv REQUIRED)
find_path(NIHILO_LIBUV_HEADERS uv.h REQUIRED)
target_include_directories(nihilo_system SYSTEM PRIVATE ${NIHILO_LIBUV_HEADERS})
target_link_libraries(nihilo_system PRIVATE ${NIHILO_LIBUV})

find_package(ICU REQUIRED COMPONENTS uc)
target_link_libraries(nihilo_system PRIVATE ICU::uc)
