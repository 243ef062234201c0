// Scores a chess position with an exported quantised.bin, exactly as Nihilo does. It needs only C99.
//
//     nihilo bootstrap chess --set network.arch=psqhm-256
//     nihilo convert runs/chess/best.nnue quantised.bin
//     cc -std=c99 -O2 evaluate_exported.c -o evaluate_exported
//     ./evaluate_exported quantised.bin "4k3/8/8/8/8/8/4P3/1K6 b - - 0 1"
//
// An engine would have its network's shape and scales as constants. This program takes any network, so it
// reads them from the notes that Nihilo leaves in the file's padding. docs/formats.md describes the file.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKET_ROWS = 768, MAX_BUCKETS = 32, MAX_WIDTH = 2048, MAX_SCORE = 20000 };
enum { WHITE, BLACK };
enum { KING = 5, EMPTY = -1 };

typedef struct {
    int mirrored;
    int king_buckets;
    int bucket_of[64];  // From a1 along the ranks; if mirrored, of files a to d only.
    int output_buckets;
    int qa, qb, scale;  // An accumulator's 1.0, an output weight's 1.0, and the score of one logit.
    long width;
    const int16_t* feature_weights;  // By input, then unit.
    const int16_t* feature_biases;
    const int16_t* output_weights;  // By output bucket: the mover's, then the other side's.
    const int16_t* output_biases;
} Network;

typedef struct {
    int pieces[64];  // 6 * colour + kind, or EMPTY.
    int kings[2];
    int count;
    int mover;
} Position;

static void fail(const char* subject, const char* cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(2);
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

static void read_scales(Network* network, const unsigned char* bytes) {
    network->qa = bytes[0] + 256 * bytes[1];
    network->qb = bytes[2] + 256 * bytes[3];
    network->scale = bytes[4] + 256 * bytes[5];
}

// The file's last 12 bytes, and before them the king bucket map, in 5 bits for each square.
static void read_layout(Network* network, const unsigned char* note, const char* path) {
    read_scales(network, note);
    network->king_buckets = note[6];
    network->output_buckets = note[7];
    network->mirrored = note[8] & 1;
    if (network->king_buckets == 0 || network->output_buckets == 0) fail(path, "it has no buckets");
    if (network->king_buckets == 1) return;
    if ((note[8] & 2) == 0) fail(path, "it does not hold its king bucket map");
    const int bits = 5 * (network->mirrored ? 32 : 64);
    const unsigned char* map = note - bits / 8;
    for (int at = 0; at < bits; ++at) {
        network->bucket_of[at / 5] |= (map[at / 8] >> at % 8 & 1) << at % 5;
        if (network->bucket_of[at / 5] >= network->king_buckets) fail(path, "its king bucket map is damaged");
    }
}

// The file is little-endian int16 values, perhaps padded to a multiple of 64 bytes. Its size gives the width.
static Network load(const char* path) {
    static int16_t values[(MAX_BUCKETS * BUCKET_ROWS + 64) * MAX_WIDTH];
    FILE* file = fopen(path, "rb");
    if (file == NULL) fail(path, "cannot open it");
    const long size = (long)fread(values, 1, sizeof values, file);
    fclose(file);

    const unsigned char* bytes = (const unsigned char*)values;
    Network network = {.king_buckets = 1, .output_buckets = 1, .qa = 255, .qb = 64, .scale = 400};
    if (size >= 64 && memcmp(bytes + size - 3, "NHL", 3) == 0) read_layout(&network, bytes + size - 12, path);
    const long inputs = BUCKET_ROWS * network.king_buckets;
    const long values_per_unit = inputs + 1 + 2 * network.output_buckets;
    const long width = size / 2 / values_per_unit;
    const long bare = 2 * (values_per_unit * width + network.output_buckets);
    if (width == 0 || width > MAX_WIDTH || (size != bare && size != (bare + 63) / 64 * 64)) {
        fail(path, "its size does not fit its shape");
    }
    if (size >= bare + 12 && memcmp(bytes + bare, "scales", 6) == 0) read_scales(&network, bytes + bare + 6);
    if (network.qa < 1 || network.qb < 1 || network.scale < 1) fail(path, "a scale is not positive");

    network.width = width;
    network.feature_weights = values;
    network.feature_biases = values + inputs * width;
    network.output_weights = network.feature_biases + width;
    network.output_biases = network.output_weights + 2 * width * network.output_buckets;
    return network;
}

static Position read_fen(const char* fen) {
    static const char letters[] = "PNBRQKpnbrqk";
    Position position = {.kings = {EMPTY, EMPTY}};
    for (int square = 0; square < 64; ++square) position.pieces[square] = EMPTY;
    const char* next = fen + strspn(fen, " \t");
    for (int rank = 7; rank >= 0; --rank) {
        int file = 0;
        for (; file < 8 && *next != '\0'; ++next) {
            const char* letter = strchr(letters, *next);
            if (letter != NULL) {
                const int piece = (int)(letter - letters);
                if (piece % 6 == KING) position.kings[piece / 6] = 8 * rank + file;
                position.pieces[8 * rank + file++] = piece;
                ++position.count;
            } else if (*next >= '1' && *next <= '8') {
                file += *next - '0';
            } else {
                break;
            }
        }
        if (file != 8 || (rank > 0 && *next++ != '/')) fail(fen, "the pieces are not 8 ranks of 8 squares");
    }
    if (position.kings[WHITE] == EMPTY || position.kings[BLACK] == EMPTY) fail(fen, "a king is missing");
    next += strspn(next, " \t");
    if (*next != 'w' && *next != 'b') fail(fen, "the side to move is not w or b");
    position.mover = *next == 'w' ? WHITE : BLACK;
    return position;
}

// Each side sees its own pieces first, and Black sees the board upside down. An engine would keep the
// accumulator between moves, and add or subtract only the rows that a move changes.
static void accumulate(const Network* network, const Position* position, int side, int16_t* accumulator) {
    int flip = side == BLACK ? 56 : 0;
    if (network->mirrored && position->kings[side] % 8 > 3) flip ^= 7;
    const int king = position->kings[side] ^ flip;
    const int bucket = network->bucket_of[network->mirrored ? king / 8 * 4 + king % 8 : king];

    memcpy(accumulator, network->feature_biases, network->width * sizeof(int16_t));
    for (int square = 0; square < 64; ++square) {
        const int piece = position->pieces[square];
        if (piece == EMPTY) continue;
        const int input =
            BUCKET_ROWS * bucket + 384 * (piece / 6 != side) + 64 * (piece % 6) + (square ^ flip);
        const int16_t* row = network->feature_weights + input * network->width;
        for (int unit = 0; unit < network->width; ++unit) {
            accumulator[unit] = (int16_t)(accumulator[unit] + row[unit]);
        }
    }
}

static int evaluate(const Network* network, const Position* position) {
    const int buckets = network->output_buckets;
    const int64_t bucket = clamp((position->count - 2) / ((32 + buckets - 1) / buckets), 0, buckets - 1);
    uint32_t sum = 0;  // It wraps, as the 32-bit lanes of vector code do.
    for (int half = 0; half < 2; ++half) {
        int16_t accumulator[MAX_WIDTH];
        accumulate(network, position, position->mover ^ half, accumulator);
        const int16_t* weights = network->output_weights + (2 * bucket + half) * network->width;
        for (int unit = 0; unit < network->width; ++unit) {
            const int64_t clipped = clamp(accumulator[unit], 0, network->qa);
            sum += (uint32_t)(clipped * clipped * weights[unit]);
        }
    }
    const int64_t output = (int64_t)((int32_t)sum / network->qa) + network->output_biases[bucket];
    return (int)clamp(output * network->scale / network->qa / network->qb, -MAX_SCORE, MAX_SCORE);
}

int main(int argc, char** argv) {
    if (argc != 3) fail("usage", "evaluate_exported NETWORK FEN");
    const Network network = load(argv[1]);
    const Position position = read_fen(argv[2]);
    printf("%d\n", evaluate(&network, &position));
    return 0;
}
