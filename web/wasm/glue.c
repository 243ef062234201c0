/* JavaScript cannot make a C function pointer, so this search takes its callbacks from the module's imports.
 */
#include <nihilo.h>

#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))

IMPORT("clock") int64_t host_clock(void* context);
IMPORT("progress") void host_progress(void* context, const nihilo_result* so_far);

__attribute__((export_name("search_with_host"))) nihilo_status search_with_host(
    nihilo_engine* engine, int64_t nodes, int64_t milliseconds, int depth, int level, nihilo_result* result) {
    const nihilo_limits limits = {nodes, milliseconds, depth, level, host_clock, host_progress, NULL, NULL};
    return nihilo_search(engine, &limits, result);
}
