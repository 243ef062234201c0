/* Nihilo's C interface: the rules of each game, and an opponent that plays it.
 *
 * Engines share nothing, so each may have its own thread. One engine takes one call at a time, except for
 * nihilo_stop. A call that fails changes nothing. Text is UTF-8. What a call points to belongs to the engine,
 * and lasts until the same function is next called on it, or its position changes. Pointers that are passed
 * in must not be NULL, except where that is said.
 */
#ifndef NIHILO_H
#define NIHILO_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define NIHILO_API __attribute__((visibility("default")))
#else
#define NIHILO_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The library ---- */

typedef enum nihilo_status {
    NIHILO_OK = 0,
    NIHILO_BAD_ARGUMENT = 1,
    NIHILO_UNKNOWN_GAME = 2,
    NIHILO_BAD_NETWORK = 3,
    NIHILO_BAD_POSITION = 4,
    NIHILO_BAD_MOVE = 5,
    NIHILO_GAME_OVER = 6,
    NIHILO_OUT_OF_MEMORY = 7,
    NIHILO_BUSY = 8, /* A search's callback tried to change the engine, to evaluate or to search. */
    NIHILO_BAD_RULES = 9
} nihilo_status;

/* NIHILO_FIRST moves first from the usual start: White in chess, Black in shogi. */
typedef enum nihilo_side { NIHILO_FIRST = 0, NIHILO_SECOND = 1 } nihilo_side;

typedef struct nihilo_game {
    const char* name;   /* For nihilo_create. */
    const char* family; /* Games of one family share networks. */
    const char* title;
    const char* side_names[2];
} nihilo_game;

NIHILO_API const char* nihilo_version(void);
/* The games in this build, from index 0. NULL past the last. They last for ever. */
NIHILO_API const nihilo_game* nihilo_game_at(int index);
/* A status in general words. nihilo_last_error says more, where there is an engine to ask. */
NIHILO_API const char* nihilo_status_text(nihilo_status status);

/* ---- Engines ---- */

typedef struct nihilo_engine nihilo_engine;

/* A new engine at the game's start, with the classical evaluation. `table_bytes` is the size of its memory of
 * positions; 0 asks for 1 MiB. On failure *engine is NULL. */
NIHILO_API nihilo_status nihilo_create(const char* game, size_t table_bytes, nihilo_engine** engine);

/* The next three calls have no engine to ask, so on failure they write the cause to `error`, which may be
 * NULL. The text is cut to `error_size` bytes, with its final zero. This size is enough for any cause. */
#define NIHILO_ERROR_SIZE 1024
/* As nihilo_create, for the section `game` of a rules file's text, or its last section if `game` is NULL. The
 * engine keeps no pointer to either. A fault is given with its line: "rules:3: maxRank: ...". */
NIHILO_API nihilo_status nihilo_create_from_rules(const char* rules, const char* game, size_t table_bytes,
                                                  nihilo_engine** engine, char* error, size_t error_size);
/* As nihilo_create and then nihilo_load_network, for the game that a .nnue file names or carries. */
NIHILO_API nihilo_status nihilo_create_from_network(const void* bytes, size_t size, size_t table_bytes,
                                                    nihilo_engine** engine, char* error, size_t error_size);
/* Writes the names of the sections of a rules file's text, in order, each followed by "\n". They never take
 * more than strlen(rules) + 1 bytes, with the final zero. It does not check what the sections hold. */
NIHILO_API nihilo_status nihilo_section_names(const char* rules, char* names, size_t names_size, char* error,
                                              size_t error_size);

/* Accepts NULL. */
NIHILO_API void nihilo_destroy(nihilo_engine* engine);
/* The engine's game. It lasts as long as the engine, and so do its rules. */
NIHILO_API const nihilo_game* nihilo_engine_game(const nihilo_engine* engine);
/* A rules file that defines the game and needs no other. Empty for a game that is written in C++. */
NIHILO_API const char* nihilo_engine_rules(const nihilo_engine* engine);
/* Why the latest failed call on this engine failed. */
NIHILO_API const char* nihilo_last_error(const nihilo_engine* engine);

/* Plays by the bytes of a .nnue file, which are checked and copied. */
NIHILO_API nihilo_status nihilo_load_network(nihilo_engine* engine, const void* bytes, size_t size);
/* Returns to the classical evaluation. */
NIHILO_API nihilo_status nihilo_unload_network(nihilo_engine* engine);
/* The network's architecture, such as "psq-128", or "classical". */
NIHILO_API const char* nihilo_evaluation_name(nihilo_engine* engine);

/* Forgets all earlier searches, and seeds the choices of the lower levels and of nihilo_set_random_start.
 * Without a time limit, what follows depends only on the seed and the calls. A new engine has seed 0. */
NIHILO_API nihilo_status nihilo_reset(nihilo_engine* engine, uint64_t seed);

/* ---- Positions ---- */

typedef struct nihilo_square {
    const char* name;  /* As in move text. Empty for a square that is never played on. */
    const char* piece; /* In lower case, such as "knight" or "promoted pawn". Empty if there is none. */
    const char* label; /* One or two characters that also tell the sides apart. */
    nihilo_side side;
} nihilo_square;

typedef struct nihilo_held {
    const char* piece;
    const char* label;
    nihilo_side side;
    int count;
} nihilo_held;

typedef struct nihilo_board {
    int files;
    int ranks;
    int chequered;
    nihilo_side bottom;           /* The side that sits at the last row. */
    const nihilo_square* squares; /* files * ranks of them, row by row from the top left. */
    const nihilo_held* held;      /* The pieces in both hands. */
    int held_count;
} nihilo_board;

typedef enum nihilo_outcome {
    NIHILO_ONGOING = 0,
    NIHILO_FIRST_WINS = 1,
    NIHILO_SECOND_WINS = 2,
    NIHILO_DRAW = 3
} nihilo_outcome;

/* Begins a game at a FEN, PDN FEN or SFEN, or at the usual start if `text` is NULL. */
NIHILO_API nihilo_status nihilo_set_position(nihilo_engine* engine, const char* text);
/* Begins at one of the game's starts. Most games have only one; Chess960 has 960. */
NIHILO_API nihilo_status nihilo_set_random_start(nihilo_engine* engine);
/* The text that nihilo_set_position reads. */
NIHILO_API const char* nihilo_position(nihilo_engine* engine);
NIHILO_API const nihilo_board* nihilo_read_board(nihilo_engine* engine);
/* Sets *squares to those that the side wins by reaching, as indices into nihilo_board.squares, and returns
 * how many there are. Most games have none. */
NIHILO_API int nihilo_goal_squares(nihilo_engine* engine, nihilo_side side, const int** squares);
/* How many more checks the side must give to win, or 0 in a game that does not count them. */
NIHILO_API int nihilo_checks_to_win(const nihilo_engine* engine, nihilo_side side);
NIHILO_API nihilo_side nihilo_mover(const nihilo_engine* engine);
/* Whether the mover is in check, or must capture. */
NIHILO_API int nihilo_is_forced(const nihilo_engine* engine);
/* Sets *reason, unless `reason` is NULL, to words such as "checkmate". They are empty while play goes on. */
NIHILO_API nihilo_outcome nihilo_verdict(nihilo_engine* engine, const char** reason);

/* ---- Moves ---- */

/* A move of one position. It is never 0. */
typedef uint16_t nihilo_move;

/* Squares are indices into nihilo_board.squares. */
typedef struct nihilo_move_info {
    const char* text;        /* UCI, PDN or USI. */
    const char* record_text; /* As in saved games: SAN, PDN or CSA. */
    const int* path; /* The origin, then each landing square. A drop has only its target. See `castling`. */
    int path_length;
    const int* captures; /* In the order taken. */
    int capture_count;
    const char* promotion; /* The piece that the mover becomes, or empty. */
    const char* drop;      /* The piece dropped, or empty. */
    /* Where the king lands, where the rook starts and where it lands; or NULL for any other move. In Chess960
     * the king's path ends on its rook, as a player would enter the move. */
    const int* castling;
} nihilo_move_info;

/* Sets *moves, and returns how many there are. There are none once the game is over. */
NIHILO_API int nihilo_legal_moves(nihilo_engine* engine, const nihilo_move** moves);
/* The same for the moves played since the position was set. */
NIHILO_API int nihilo_played_moves(nihilo_engine* engine, const nihilo_move** moves);
NIHILO_API nihilo_status nihilo_describe_move(nihilo_engine* engine, nihilo_move move,
                                              nihilo_move_info* info);
/* Reads either text of nihilo_move_info. */
NIHILO_API nihilo_status nihilo_parse_move(nihilo_engine* engine, const char* text, nihilo_move* move);
/* Moves that follow one another from the position, as text with spaces between, up to the first illegal one.
 */
NIHILO_API const char* nihilo_line_text(nihilo_engine* engine, const nihilo_move* moves, int count);
NIHILO_API nihilo_status nihilo_play(nihilo_engine* engine, nihilo_move move);
NIHILO_API nihilo_status nihilo_undo(nihilo_engine* engine);

/* ---- The search ---- */

#define NIHILO_MAX_LEVEL 10
/* A strength is a level in hundredths, so 350 is halfway from level 3 to level 4. */
#define NIHILO_MIN_STRENGTH 100
#define NIHILO_FULL_STRENGTH 1000
#define NIHILO_MAX_DEPTH 120
#define NIHILO_MAX_LINE 128
#define NIHILO_MAX_VARIATIONS 256

/* A score as people should see it, for the same side. */
typedef struct nihilo_outlook {
    int score; /* About 100 for a pawn or a man, with any network. Above 20000 for a win, and below -20000 for
                  a loss. */
    int win;   /* The three chances are in thousandths, and add up to 1000. */
    int draw;
    int loss;
    /* The share of the points to expect, in thousandths, by the evaluation's own reckoning. It may rise more
       gently than the chances above, which are for two good players. `nihilo analyse` judges moves by it. */
    int expected;
} nihilo_outlook;

typedef struct nihilo_result {
    int64_t nodes;
    int depth;
    int score;        /* For the mover. 100 is a pawn or a man; from a network, a 58% expectation. */
    int plies_to_end; /* Above 0 if the mover is proved to win, below 0 if to lose, and otherwise 0. */
    int line_length;  /* At least 1. */
    nihilo_move line[NIHILO_MAX_LINE]; /* The move to play, then the expected replies. */
    nihilo_outlook outlook;
} nihilo_result;

/* Fields left at zero set no limit, but no search goes beyond NIHILO_MAX_DEPTH. The callbacks run on the
 * searching thread. They may read the position, its moves and the variations, and must not destroy the
 * engine. */
typedef struct nihilo_limits {
    int64_t nodes;
    int64_t milliseconds; /* Needs `clock`. */
    int depth;
    int level; /* From 1, which a child can beat, to NIHILO_MAX_LEVEL, which like 0 is full strength. */
    /* Milliseconds since any fixed moment. Called every few hundred nodes. */
    int64_t (*clock)(void* context);
    /* Called after each finished depth, with the best line so far. */
    void (*progress)(void* context, const nihilo_result* so_far);
    /* Called every few hundred nodes. Anything but 0 ends the search with its best move so far. To stop from
     * another thread, have it read an atomic flag: unlike nihilo_stop, that cannot come too early. */
    int (*should_stop)(void* context);
    void* context;
    int strength;   /* In place of `level`: from NIHILO_MIN_STRENGTH to NIHILO_FULL_STRENGTH. */
    int variations; /* MultiPV: how many of the best moves nihilo_variation is to give. 0 is 1. */
} nihilo_limits;

/* Sets *score to the score for the mover, without a search. */
NIHILO_API nihilo_status nihilo_evaluate(nihilo_engine* engine, int* score);
/* For a score from nihilo_evaluate, or for the `score` of a result. */
NIHILO_API void nihilo_outlook_of(const nihilo_engine* engine, int score, nihilo_outlook* outlook);
/* Finds a move, and does not play it. It allocates nothing, unless it fails. */
NIHILO_API nihilo_status nihilo_search(nihilo_engine* engine, const nihilo_limits* limits,
                                       nihilo_result* result);
/* Sets *result to a variation of the latest search, from the best at index 0, and returns 1. Returns 0 past
 * the last, and once the position or the network has changed. From `progress` it gives those found so far.
 * Below full strength, the move that nihilo_search chose need not be the best. */
NIHILO_API int nihilo_variation(const nihilo_engine* engine, int index, nihilo_result* result);
/* From any thread: makes the running search return its best move so far. Returns 0, and has no effect, if
 * no search is running, as when the thread that is to search has not got there yet. */
NIHILO_API int nihilo_stop(nihilo_engine* engine);

/* The approximate Elo rating of a strength, with the game's shipped network. Only chess and Chess960 have
 * ratings, and only up to level 9. Otherwise it is 0. */
NIHILO_API int nihilo_rating(const nihilo_engine* engine, int strength);
/* The strength whose rating is nearest, or 0 in a game without ratings. */
NIHILO_API int nihilo_strength_for_rating(const nihilo_engine* engine, int rating);

/* ---- Checking a port ---- */

/* The instruction sets that this processor runs, from "scalar" at index 0 to the fastest. NULL past the last.
 */
NIHILO_API const char* nihilo_kernels_at(int index);
/* Sets *nodes to the count of `nihilo bench --net NET`, where NET is the engine's network or `classical`.
 * It is the same on every platform. A `depth` of 0 is the command's default, and NULL `kernels` are the
 * fastest. It makes a second engine while it runs. */
NIHILO_API nihilo_status nihilo_bench(nihilo_engine* engine, int depth, const char* kernels, int64_t* nodes);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
