/* `nihilo bench` through the C interface, for platforms that the whole program is not built for. It prints
 * "GAME KERNELS NODES" for each game that has a network in FOLDER, and each kernel set of this processor.
 *
 *     bench FOLDER DEPTH
 */
#include <nihilo.h>
#include <stdio.h>
#include <stdlib.h>

static char bytes[16 << 20];

static int bench(const char* game, size_t size, int depth) {
    nihilo_engine* engine = NULL;
    nihilo_status status = nihilo_create(game, 1, &engine);
    if (status == NIHILO_OK) status = nihilo_load_network(engine, bytes, size);
    for (int i = 0; status == NIHILO_OK && nihilo_kernels_at(i); ++i) {
        int64_t nodes = 0;
        status = nihilo_bench(engine, depth, nihilo_kernels_at(i), &nodes);
        printf("%s %s %lld\n", game, nihilo_kernels_at(i), (long long)nodes);
    }
    if (status != NIHILO_OK) fprintf(stderr, "%s: %s\n", game, nihilo_last_error(engine));
    nihilo_destroy(engine);
    return status == NIHILO_OK;
}

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    for (int i = 0; nihilo_game_at(i); ++i) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.nnue", argv[1], nihilo_game_at(i)->name);
        FILE* file = fopen(path, "rb");
        if (!file) continue;
        const size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        if (!bench(nihilo_game_at(i)->name, size, (int)strtol(argv[2], NULL, 10))) return 1;
    }
    return 0;
}
