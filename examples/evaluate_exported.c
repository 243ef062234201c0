// Scores a chess position with an exported psq-N network, exactly as Nihilo does. It needs only C99.
//
//     nihilo bootstrap chess --set network.arch=psq-256
//     nihilo convert runs/chess/best.nnue quantised.bin
//     cc -std=c99 -O2 evaluate_exported.c -o evaluate_exported
//     ./evaluate_exported quantised.bin "4k3/8/8/8/8/8/4P3/1K6 b - - 0 1"
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INPUTS = 768, MAX_WIDTH = 2048, MAX_SCORE = 20000 };
enum { WHITE, BLACK };

typedef struct {
    long width;
    const int16_t* feature_weights;  // By input, then unit.
    const int16_t* feature_biases;
    const int16_t* output_weights;  // The mover's, then the other side's.
    int output_bias;
    int qa, qb, scale;  // An accumulator's 1.0, an output weight's 1.0, and the score of one logit.
} Network;

static void fail(const char* subject, const char* cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(2);
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

// The file is little-endian int16 values, perhaps padded to a multiple of 64 bytes. Its size gives the width.
static Network load(const char* path) {
    static int16_t values[(INPUTS + 3) * MAX_WIDTH + 64];
    FILE* file = fopen(path, "rb");
    if (file == NULL) fail(path, "cannot open it");
    const long bytes = (long)fread(values, 1, sizeof values, file);
    fclose(file);

    const long width = bytes / 2 / (INPUTS + 3);
    const long bare = 2 * ((INPUTS + 3) * width + 1);
    if (width == 0 || (bytes != bare && bytes != (bare + 63) / 64 * 64)) {
        fail(path, "its size is not that of a psq-N network");
    }
    const int16_t* biases = values + INPUTS * width;
    // Scales other than bullet's usual ones are in the padding, after the word "scales".
    static const int16_t usual[] = {255, 64, 400};
    const int16_t* padding = values + bare / 2;
    const int16_t* scales = memcmp(padding, "scales", 6) == 0 ? padding + 3 : usual;
    if (scales[0] < 1 || scales[1] < 1 || scales[2] < 1) fail(path, "a scale is not positive");
    return (Network){width, values, biases, biases + width, padding[-1], scales[0], scales[1], scales[2]};
}

// Each side sees its own pieces first, and Black sees the board upside down. An engine would keep the
// accumulators between moves, and add or subtract only the rows that a move changes.
static void add_piece(const Network* network, int16_t accumulators[2][MAX_WIDTH], int piece, int square) {
    for (int side = WHITE; side <= BLACK; ++side) {
        const int input =
            384 * (piece / 6 != side) + 64 * (piece % 6) + (side == BLACK ? square ^ 56 : square);
        const int16_t* row = network->feature_weights + input * network->width;
        for (int unit = 0; unit < network->width; ++unit) {
            accumulators[side][unit] = (int16_t)(accumulators[side][unit] + row[unit]);
        }
    }
}

// Adds the FEN's pieces, and returns the side to move.
static int add_position(const Network* network, int16_t accumulators[2][MAX_WIDTH], const char* fen) {
    static const char letters[] = "PNBRQKpnbrqk";
    const char* next = fen + strspn(fen, " \t");
    for (int rank = 7; rank >= 0; --rank) {
        int file = 0;
        for (; file < 8 && *next != '\0'; ++next) {
            const char* letter = strchr(letters, *next);
            if (letter != NULL) {
                add_piece(network, accumulators, (int)(letter - letters), 8 * rank + file++);
            } else if (*next >= '1' && *next <= '8') {
                file += *next - '0';
            } else {
                break;
            }
        }
        if (file != 8 || (rank > 0 && *next++ != '/')) fail(fen, "the pieces are not 8 ranks of 8 squares");
    }
    next += strspn(next, " \t");
    if (*next != 'w' && *next != 'b') fail(fen, "the side to move is not w or b");
    return *next == 'w' ? WHITE : BLACK;
}

static int evaluate(const Network* network, const char* fen) {
    int16_t accumulators[2][MAX_WIDTH];
    memcpy(accumulators[WHITE], network->feature_biases, network->width * sizeof(int16_t));
    memcpy(accumulators[BLACK], network->feature_biases, network->width * sizeof(int16_t));
    const int mover = add_position(network, accumulators, fen);

    uint32_t sum = 0;  // It wraps, as the 32-bit lanes of vector code do.
    for (int half = 0; half < 2; ++half) {
        for (int unit = 0; unit < network->width; ++unit) {
            const int64_t clipped = clamp(accumulators[mover ^ half][unit], 0, network->qa);
            sum += (uint32_t)(clipped * clipped * network->output_weights[half * network->width + unit]);
        }
    }
    const int64_t output = (int64_t)((int32_t)sum / network->qa) + network->output_bias;
    return (int)clamp(output * network->scale / network->qa / network->qb, -MAX_SCORE, MAX_SCORE);
}

int main(int argc, char** argv) {
    if (argc != 3) fail("usage", "evaluate_exported NETWORK FEN");
    const Network network = load(argv[1]);
    printf("%d\n", evaluate(&network, argv[2]));
    return 0;
}
