/* Plays one game between two levels, and prints the moves, the last position and the verdict.
 *
 *     play GAME [NETWORK.nnue]
 */
#include <nihilo.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(nihilo_engine* engine, nihilo_status status) {
    if (status == NIHILO_OK) return;
    fprintf(stderr, "error: %s\n", engine ? nihilo_last_error(engine) : nihilo_status_text(status));
    exit(1);
}

/* The library reads no files: it takes the bytes from wherever the app keeps them. */
static void load_network(nihilo_engine* engine, const char* path) {
    FILE* file = fopen(path, "rb");
    const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char* bytes = size >= 0 ? malloc((size_t)size + 1) : NULL;
    if (!bytes || fseek(file, 0, SEEK_SET) != 0 || fread(bytes, 1, (size_t)size, file) != (size_t)size) {
        perror(path);
        exit(1);
    }
    fclose(file);
    check(engine, nihilo_load_network(engine, bytes, (size_t)size));
    free(bytes);
}

/* Nor has it a clock. This one counts processor time, the only kind that C99 offers. */
static int64_t milliseconds(void* context) {
    (void)context;
    return (int64_t)clock() * 1000 / CLOCKS_PER_SEC;
}

static void print_board(const nihilo_board* board) {
    for (int square = 0; square < board->files * board->ranks; ++square) {
        const char* label = board->squares[square].label;
        printf("%2s%s", *label ? label : ".", (square + 1) % board->files ? "" : "\n");
    }
}

int main(int argc, char** argv) {
    nihilo_engine* engine = NULL;
    check(NULL, nihilo_create(argc > 1 ? argv[1] : nihilo_game_at(0)->name, 0, &engine));
    if (argc > 2) load_network(engine, argv[2]);
    nihilo_reset(engine, 1);

    while (nihilo_verdict(engine, NULL) == NIHILO_ONGOING) {
        const int level = nihilo_mover(engine) == NIHILO_FIRST ? 5 : 1;
        const nihilo_limits limits = {.level = level, .milliseconds = 1000, .clock = milliseconds};
        nihilo_result result;
        nihilo_move_info move;
        check(engine, nihilo_search(engine, &limits, &result));
        check(engine, nihilo_describe_move(engine, result.line[0], &move));
        printf("%s ", move.record_text);
        check(engine, nihilo_play(engine, result.line[0]));
    }

    const char* outcomes[] = {
        [NIHILO_FIRST_WINS] = "Level 5 wins", [NIHILO_SECOND_WINS] = "Level 1 wins", [NIHILO_DRAW] = "Draw"};
    const char* reason = NULL;
    const nihilo_outcome outcome = nihilo_verdict(engine, &reason);
    printf("\n");
    print_board(nihilo_read_board(engine));
    printf("%s: %s\n", outcomes[outcome], reason);
    nihilo_destroy(engine);
    return 0;
}
