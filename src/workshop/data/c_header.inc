// The text of an exported header, which c_header.cpp fills in. `fill_template` in c_text.h explains the @ signs.
R"c(// @title@: the evaluation network @arch@, as one C99 header that also compiles as C++.
// Exported by Nihilo. The weights' fingerprint is @fingerprint@.
//
// Include it wherever you need it. In just one file, define NNUE_IMPLEMENTATION first:
//
//     #define NNUE_IMPLEMENTATION
//     #include "this_file.h"
//
// It allocates nothing and changes no global, so any thread may call it. Compile it with -O2 or more, and for
// your processor (-march=native), so that its loops become vector code.
//
// SCORES
//
// A score is for the side to move, from -@max_score@ to @max_score@, and is just what `nihilo eval` prints. The
// chance to win, with a draw as half, is about 1 / (1 + exp(-score / @score_scale@.0)). The network judges quiet
// positions: captures, and the end of the game, are for your search to find.
//
// POSITIONS
//
@if legend
// A position is a list of piece-squares, in any order. A piece-square is a number for one piece on one square:
// the piece's constant from the enumeration below, plus the square's number from this board.
//
@board@
@if hands
//
// Pieces in hand are piece-squares too. A hand with three of a kind has that kind's _IN_HAND constant plus 0,
// plus 1 and plus 2. So a capture adds the next of these, and a drop removes the last. Pieces
// whose numbers would reach the next constant are left out.
@end
@end
@if no_legend
// A position is a list of piece-squares, in any order: the numbers from 0 to NNUE_PIECE_SQUARES - 1 that this
// game's own `list_piece_squares` gives. The game also has its own `king_squares` and `piece_count`, whose
// values you pass to nnue_choose. For a game from a rules file, "Inputs" in Nihilo's docs/formats.md gives all three.
@end
//
// SEARCHING
//
// The network is efficiently updatable (NNUE). A state holds two accumulators, one for each side's perspective,
// and each is a sum of one row of weights for each piece-square. A move changes only a few rows. So keep a state
// for each ply, set the first, and make each of the others from the one before. To take a move back, go back to
// the earlier state. A pass or a null move needs no update. From the start position:
//
//     NnueState states[2];
@if text
//     nnue_set_fen(&states[0], "@start_text@");
@end
@if no_text
//     const int start[] = {@start@};
//     nnue_set(&states[0], start, @start_count@);
@end
@if no_legend
//     nnue_choose(&states[0], @start_choice@);
@end
//     nnue_evaluate(&states[0], @start_mover@);  // @start_score@
@if move
//
//     const int removed[] = {@removed@};  // The move @move@
//     const int added[] = {@added@};
//     nnue_update(&states[1], &states[0], removed, @removed_count@, added, @added_count@);
@if no_legend
//     nnue_choose(&states[1], @next_choice@);
@end
//     nnue_evaluate(&states[1], @next_mover@);  // @next_score@
@end
#ifndef NIHILO_NNUE_H
#define NIHILO_NNUE_H

#include <stdint.h>

// For several networks in one program, give each a file of its own, and define this there as `static inline`.
#ifndef NNUE_API
#define NNUE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define NNUE_WIDTH @width@
#define NNUE_PIECE_SQUARES @piece_squares@
#define NNUE_MAX_LISTED @max_listed@  // The most piece-squares that a position has.
#define NNUE_MAX_SCORE @max_score@

enum { @sides@ };
@if legend

enum {
@pieces@
};
@end

// A position, without its side to move. It may be copied freely.
typedef struct NnueState {
    int16_t accumulators[2][NNUE_WIDTH];               // By side.
    uint32_t present[(NNUE_PIECE_SQUARES + 31) / 32];  // A bit for each piece-square.
    int anchors[2];                                    // By side: what chooses the rows of its perspective.
    int pieces;                                        // On the board.
} NnueState;

// Sets a state from scratch. No piece-square may be listed twice.
NNUE_API void nnue_set(NnueState* state, const int* piece_squares, int count);

// Makes `next` from `previous`, which may be the same state. What is removed must be present, and what is then
// added must not be. Where a perspective changes all its rows, as after some king moves, this call sees to it.
NNUE_API void nnue_update(NnueState* next, const NnueState* previous, const int* removed, int removed_count,
                          const int* added, int added_count);
@if no_legend

// Call this after each nnue_set and nnue_update, with the game's king squares and its count of pieces.
NNUE_API void nnue_choose(NnueState* state, int first_king_square, int second_king_square, int pieces);
@end

NNUE_API int nnue_evaluate(const NnueState* state, int side_to_move);
@if text

// Sets a state from a position's text, like the one above, and returns the side to move. It returns -1 if it
// cannot read the text. It does not check that the position is legal.
NNUE_API int nnue_set_fen(NnueState* state, const char* fen);

// The score of a position's text, or NNUE_BAD_FEN.
NNUE_API int nnue_evaluate_fen(const char* fen);
#define NNUE_BAD_FEN (-32768)
@end

#ifdef __cplusplus
}
#endif
#endif  // NIHILO_NNUE_H

#if defined(NNUE_IMPLEMENTATION) && !defined(NNUE_IMPLEMENTED)
#define NNUE_IMPLEMENTED

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "These weights are little-endian."
#endif

// The weights. The code follows them, from the line "// The code."

// From one king square, a side sees a piece-square as the input first_input + nnue_tables[table][piece-square].
// Where the table has -1, it does not see it at all.
typedef struct NnuePerspective {
    int32_t first_input;
    int32_t table;
} NnuePerspective;

// By side, then king square.
static const NnuePerspective nnue_perspectives[2][@king_squares@] = {
@perspectives@
};

static const int16_t nnue_tables[@table_count@][@table_size@] = {
@tables@
};
@if wings

// By side, then piece-square: 1 for its own piece on its right, and -1 on its left.
static const int8_t nnue_wings[2][NNUE_PIECE_SQUARES] = {
@wings@
};
@end

static const int16_t nnue_biases[NNUE_WIDTH] = {
@biases@
};
@if mover_weights

// One more row, which only the perspective of the side to move has.
static const int16_t nnue_mover_row[NNUE_WIDTH] = {
@mover_weights@
};
@end

// By the number of pieces on the board: which of the head's sets of weights is used.
#define NNUE_MAX_PIECES @max_pieces@
static const uint8_t nnue_output_buckets[NNUE_MAX_PIECES + 1] = {
@output_buckets@
};

// The head. Weights go by output bucket, then output, then input, and biases by output bucket, then output.
@head@

// A row of int16 weights for each input. They are strings because those compile many times faster than lists of
// numbers. C99 promises only 4095 bytes in one, so a wider row is in parts. The spare bytes keep rows aligned.
#define NNUE_PART_WIDTH @part_width@
static const char nnue_rows[@row_count@][2 * NNUE_PART_WIDTH + 32] = {
@rows@
};

// The code.

static int nnue_clamp(int64_t value, int low, int high) {
    return value < low ? low : value > high ? high : (int)value;
}

@if no_anchor
@if legend
// Each side has one perspective, wherever the pieces stand.
@end
@if no_legend
// A side's anchor is the king square that nnue_choose was given.
@end
static const int nnue_empty_board_anchors[2] = {0, 0};

static NnuePerspective nnue_perspective(const NnueState* state, int side) {
    return nnue_perspectives[side][state->anchors[side]];
}
@end
@if kings
// A side's anchor is its king's square, or the square where its king starts if it has none.
static const int nnue_empty_board_anchors[2] = {@start_kings@};
static const int nnue_kings[2] = {@kings@};

static NnuePerspective nnue_perspective(const NnueState* state, int side) {
    return nnue_perspectives[side][state->anchors[side]];
}
@end
@if wings
// A side's anchor is its pieces on its right, less those on its left. It sees a mirror image if that is positive.
static const int nnue_empty_board_anchors[2] = {0, 0};

static NnuePerspective nnue_perspective(const NnueState* state, int side) {
    return nnue_perspectives[side][state->anchors[side] > 0];
}
@end

// Notes that a piece-square comes (sign 1) or goes (sign -1), in all of the state but its accumulators.
static void nnue_note(NnueState* state, int piece_square, int sign) {
    const uint32_t bit = (uint32_t)1 << piece_square % 32;
    uint32_t* word = &state->present[piece_square / 32];
    *word = sign > 0 ? *word | bit : *word & ~bit;
@if legend
    if (piece_square < @board_piece_squares@) state->pieces += sign;
@end
@if kings
    for (int side = 0; side < 2; ++side) {
        const int square = piece_square - nnue_kings[side];
        if (square < 0 || square >= @king_squares@) continue;
        state->anchors[side] = sign > 0 ? square : nnue_empty_board_anchors[side];
    }
@end
@if wings
    for (int side = 0; side < 2; ++side) state->anchors[side] += sign * nnue_wings[side][piece_square];
@end
}

static void nnue_add_row(int16_t* accumulator, NnuePerspective from, int piece_square, int sign) {
    const int row = nnue_tables[from.table][piece_square];
    if (row < 0) return;
    const int parts = NNUE_WIDTH / NNUE_PART_WIDTH;
    for (int part = 0; part < parts; ++part) {
        const char* bytes = nnue_rows[(from.first_input + row) * parts + part];
        for (int unit = 0; unit < NNUE_PART_WIDTH; ++unit, ++accumulator) {
            int16_t weight;
            memcpy(&weight, bytes + 2 * unit, sizeof weight);
            *accumulator = (int16_t)(*accumulator + sign * weight);
        }
    }
}

// Sums one side's accumulator from scratch.
static void nnue_refresh(NnueState* state, int side) {
    const NnuePerspective from = nnue_perspective(state, side);
    memcpy(state->accumulators[side], nnue_biases, sizeof nnue_biases);
    for (int first = 0; first < NNUE_PIECE_SQUARES; first += 32) {
        int piece_square = first;
        for (uint32_t bits = state->present[first / 32]; bits != 0; bits >>= 1, ++piece_square) {
            if (bits & 1) nnue_add_row(state->accumulators[side], from, piece_square, 1);
        }
    }
}

NNUE_API void nnue_set(NnueState* state, const int* piece_squares, int count) {
    memset(state, 0, sizeof *state);
    memcpy(state->anchors, nnue_empty_board_anchors, sizeof state->anchors);
    for (int i = 0; i < count; ++i) nnue_note(state, piece_squares[i], 1);
@if missing
    // Each piece but a king that is missing from the set, as in a handicap game, has a piece-square too.
    int missing = @missing@ - count;
    for (int i = 0; i < count; ++i) {
        for (int side = 0; side < 2; ++side) missing += piece_squares[i] == nnue_kings[side] + state->anchors[side];
    }
    for (int i = 0; i < missing; ++i) nnue_note(state, @first_missing@ + i, 1);
@end
    nnue_refresh(state, 0);
    nnue_refresh(state, 1);
}

NNUE_API void nnue_update(NnueState* next, const NnueState* previous, const int* removed, int removed_count,
                          const int* added, int added_count) {
    const NnuePerspective before[2] = {nnue_perspective(previous, 0), nnue_perspective(previous, 1)};
    if (next != previous) *next = *previous;
    for (int i = 0; i < removed_count; ++i) nnue_note(next, removed[i], -1);
    for (int i = 0; i < added_count; ++i) nnue_note(next, added[i], 1);
    for (int side = 0; side < 2; ++side) {
        const NnuePerspective from = nnue_perspective(next, side);
        if (from.first_input != before[side].first_input || from.table != before[side].table) {
            nnue_refresh(next, side);
            continue;
        }
        for (int i = 0; i < removed_count; ++i) nnue_add_row(next->accumulators[side], from, removed[i], -1);
        for (int i = 0; i < added_count; ++i) nnue_add_row(next->accumulators[side], from, added[i], 1);
    }
}
@if no_legend

NNUE_API void nnue_choose(NnueState* state, int first_king_square, int second_king_square, int pieces) {
    state->pieces = pieces;
    for (int side = 0; side < 2; ++side) {
        const int king_square = side == 0 ? first_king_square : second_king_square;
        if (state->anchors[side] == king_square) continue;
        state->anchors[side] = king_square;
        nnue_refresh(state, side);
    }
}
@end

@if screlu
// A squared clipped ReLU (SCReLU), and one output. A clipped unit times its weight fits 16 bits.
static uint32_t nnue_squared_dot(const int16_t* accumulator, const int16_t* weights) {
    uint32_t sum = 0;  // Unsigned, so that it may wrap.
    for (int unit = 0; unit < NNUE_WIDTH; ++unit) {
        const int16_t positive = accumulator[unit] < 0 ? (int16_t)0 : accumulator[unit];
        const int16_t clipped = positive > @qa@ ? (int16_t)@qa@ : positive;
        sum += (uint32_t)((int16_t)(clipped * weights[unit]) * clipped);
    }
    return sum;
}

static int64_t nnue_head(const int16_t* mover, const int16_t* other, int bucket) {
    const int16_t* weights = nnue_output_weights + bucket * 2 * NNUE_WIDTH;
    const int32_t sum = (int32_t)(nnue_squared_dot(mover, weights) + nnue_squared_dot(other, weights + NNUE_WIDTH));
    return ((int64_t)(sum / @qa@) + nnue_output_biases[bucket]) * @score_scale@ / (@qa@ * @qb@);
}
@end
@if layers
// Hidden layers, each after a clipped ReLU (CReLU).
static void nnue_clip(uint8_t* out, const int16_t* accumulator) {
    for (int unit = 0; unit < NNUE_WIDTH; ++unit) {
        const int16_t positive = accumulator[unit] < 0 ? (int16_t)0 : accumulator[unit];
        out[unit] = (uint8_t)(positive > 127 ? 127 : positive);
    }
}

static inline int32_t nnue_dot(const uint8_t* in, const int8_t* weights, int inputs) {
    int32_t sum = 0;
    for (int i = 0; i < inputs; ++i) sum += in[i] * weights[i];
    return sum;
}

static inline void nnue_hidden_layer(uint8_t* out, int outputs, const uint8_t* in, int inputs,
                                     const int8_t* weights, const int32_t* biases, int bucket) {
    for (int output = 0; output < outputs; ++output) {
        const int row = bucket * outputs + output;
        const uint32_t sum = (uint32_t)nnue_dot(in, weights + row * inputs, inputs) + (uint32_t)biases[row];
        out[output] = (uint8_t)nnue_clamp((int32_t)sum / 64, 0, 127);
    }
}

static int64_t nnue_layers(const uint8_t* units_0, int bucket) {
@layers@
}

static int64_t nnue_head(const int16_t* mover, const int16_t* other, int bucket) {
    uint8_t clipped[2 * NNUE_WIDTH];
    nnue_clip(clipped, mover);
    nnue_clip(clipped + NNUE_WIDTH, other);
@if antisymmetric
    return (nnue_layers(clipped, bucket) - nnue_layers(clipped + NNUE_WIDTH, bucket)) / @output_divisor@;
@end
@if no_antisymmetric
    return nnue_layers(clipped, bucket) / @output_divisor@;
@end
}
@end
@if pairwise
// In each block of 64 units, the first 32 are multiplied by the last 32.
static uint8_t nnue_product(const int16_t* unit) {
    const int16_t a = unit[0] < 0 ? (int16_t)0 : unit[0];
    const int16_t b = unit[32] < 0 ? (int16_t)0 : unit[32];
    return (uint8_t)((uint16_t)((a > 255 ? 255 : a) * (b > 255 ? 255 : b)) >> 9);
}

// Two hidden layers follow. The second reads each unit of the first, and its square. Sums may wrap.
static int64_t nnue_head(const int16_t* mover, const int16_t* other, int bucket) {
    uint8_t products[NNUE_WIDTH];
    for (int block = 0; block < NNUE_WIDTH; block += 64) {
        for (int pair = 0; pair < 32; ++pair) {
            products[block + 2 * pair] = nnue_product(mover + block + pair);
            products[block + 2 * pair + 1] = nnue_product(other + block + pair);
        }
    }
    int16_t first[2 * @first_size@];
    for (int output = 0; output < @first_size@; ++output) {
        const int row = bucket * @first_size@ + output;
        int32_t dot = 0;
        for (int i = 0; i < NNUE_WIDTH; ++i) dot += products[i] * nnue_weights_1[row * NNUE_WIDTH + i];
        const int unit = nnue_clamp((int32_t)((uint32_t)dot + (uint32_t)nnue_biases_1[row]), 0, 8192);
        first[2 * output] = (int16_t)unit;
        first[2 * output + 1] = (int16_t)(unit * unit / 8192);
    }
    uint32_t total = 0;
    for (int row = bucket * @second_size@; row < (bucket + 1) * @second_size@; ++row) {
        uint32_t sum = (uint32_t)nnue_biases_2[row];
        for (int i = 0; i < 2 * @first_size@; ++i) sum += (uint32_t)(first[i] * nnue_weights_2[row * 2 * @first_size@ + i]);
        total += (uint32_t)(nnue_clamp((int32_t)sum / 1024, 0, 8192) * nnue_output_weights[row]);
    }
    return ((int64_t)(int32_t)total + nnue_output_biases[bucket]) * @score_scale@ / (8192 * 1024);
}
@end

@if attacks
// Attack inputs. A move can change any of a side's facts about attacks, so they are listed for each evaluation.
typedef struct NnueFacts {
    int list[@max_facts@];
    int count;
} NnueFacts;

static void nnue_add_fact(NnueFacts* facts, int fact, int holds) {
    if (holds && facts->count < @max_facts@) facts->list[facts->count++] = fact;
}

@attacks@
static NnueState nnue_with_attacks(NnueState state) {
    NnueFacts facts[2] = {{{0}, 0}, {{0}, 0}};
    nnue_list_facts(&state, facts);
    for (int side = 0; side < 2; ++side) {
        for (int i = 0; i < facts[side].count; ++i) {
            const int number = NNUE_PIECE_SQUARES + side * @fact_count@ + facts[side].list[i];
            nnue_add_row(state.accumulators[side], nnue_perspective(&state, side), number, 1);
        }
    }
    return state;
}

@end
NNUE_API int nnue_evaluate(const NnueState* state, int side_to_move) {
@if attacks
    const NnueState complete = nnue_with_attacks(*state);
    state = &complete;
@end
@if mover_weights
    int16_t mover[NNUE_WIDTH];
    for (int unit = 0; unit < NNUE_WIDTH; ++unit) {
        mover[unit] = (int16_t)(state->accumulators[side_to_move][unit] + nnue_mover_row[unit]);
    }
@end
@if no_mover_weights
    const int16_t* mover = state->accumulators[side_to_move];
@end
    const int bucket = nnue_output_buckets[nnue_clamp(state->pieces, 0, NNUE_MAX_PIECES)];
    const int64_t score = nnue_head(mover, state->accumulators[1 - side_to_move], bucket);
    return nnue_clamp(score, -NNUE_MAX_SCORE, NNUE_MAX_SCORE);
}
@if text

// Reading a position's text. A search needs none of this.

typedef struct NnueReader {
    const char* next;
    int piece_squares[NNUE_MAX_LISTED];
    int count;
} NnueReader;

// A piece's letters in a text, and its `count` piece-squares. Each list of them ends with an empty one.
typedef struct NnueLabel {
    const char* text;
    int first;
    int count;
} NnueLabel;

static const NnueLabel nnue_board_labels[] = {
@board_labels@
};

static void nnue_skip_spaces(NnueReader* reader) {
    reader->next += strspn(reader->next, " \t\r\n");
}

// Passes over the letter if it comes next.
static int nnue_take(NnueReader* reader, char letter) {
    if (*reader->next != letter) return 0;
    ++reader->next;
    return 1;
}

// 0 if no digit comes next.
static int nnue_take_number(NnueReader* reader) {
    int number = 0;
    while (*reader->next >= '0' && *reader->next <= '9' && number < 1000) number = 10 * number + *reader->next++ - '0';
    return number;
}

static int nnue_take_side(NnueReader* reader) {
    nnue_skip_spaces(reader);
    return nnue_take(reader, @first_letter@) ? 0 : nnue_take(reader, @second_letter@) ? 1 : -1;
}

// The longest label that the text begins with, or else the empty one.
static NnueLabel nnue_find_label(const NnueLabel* labels, const char* text) {
    NnueLabel best = {"", 0, 0};
    for (; labels->count > 0; ++labels) {
        const size_t length = strlen(labels->text);
        if (length > strlen(best.text) && strncmp(text, labels->text, length) == 0) best = *labels;
    }
    return best;
}

// Lists the label's piece-square of that number. False if it has none, or if the position cannot take it.
static int nnue_list(NnueReader* reader, NnueLabel label, int number) {
    if (number < 0 || number >= label.count || reader->count == NNUE_MAX_LISTED) return 0;
    for (int i = 0; i < reader->count; ++i) {
        if (reader->piece_squares[i] == label.first + number) return 0;
    }
    reader->piece_squares[reader->count++] = label.first + number;
    return 1;
}

@if rows_text
// The squares, row by row from the top left.
static const int16_t nnue_cells[@ranks@][@files@] = {
@cells@
};
@if hands

static const NnueLabel nnue_hand_labels[] = {
@hand_labels@
};
@end

// The rows, then the side to move, which it returns, then any hands. It ignores what follows.
static int nnue_read(NnueReader* reader) {
    for (int row = 0; row < @ranks@; ++row) {
        if (row > 0 && !nnue_take(reader, '/')) return -1;
        int file = nnue_take_number(reader);
        while (file < @files@) {
            const NnueLabel label = nnue_find_label(nnue_board_labels, reader->next);
            if (!nnue_list(reader, label, nnue_cells[row][file])) return -1;
            reader->next += strlen(label.text);
            file += 1 + nnue_take_number(reader);
        }
        if (file != @files@) return -1;
    }
    if (*reader->next != ' ' && *reader->next != '\t') return -1;
    const int side = nnue_take_side(reader);
    if (*reader->next > ' ') return -1;
@if hands
    nnue_skip_spaces(reader);
    if (nnue_take(reader, '-')) return side;
    do {
        const int count = nnue_take_number(reader);
        const NnueLabel label = nnue_find_label(nnue_hand_labels, reader->next);
        for (int slot = 0; slot == 0 || slot < count; ++slot) {
            if (!nnue_list(reader, label, slot)) return -1;
        }
        reader->next += strlen(label.text);
    } while (*reader->next > ' ');
@end
    return side;
}
@end
@if lists_text
static const char* const nnue_square_names[@squares@] = {
@square_names@
};

// A square's number, or for a name such as c3 some larger number.
static int nnue_take_name(NnueReader* reader) {
    const int file = *reader->next >= 'a' && *reader->next <= 'j' ? *reader->next++ - 'a' + 1 : 0;
    return 10000 * file + nnue_take_number(reader);
}

static int nnue_square_named(int name) {
    for (int square = 0; square < @squares@; ++square) {
        NnueReader reader;
        reader.next = nnue_square_names[square];
        if (nnue_take_name(&reader) == name) return square;
    }
    return -1;
}

// One side's pieces, such as 31,K32,40-45. A man's label is its side's letter in lower case, and a king's is the
// capital.
static int nnue_read_list(NnueReader* reader, char letter) {
    nnue_skip_spaces(reader);
    while (strchr(":.", *reader->next) == NULL) {
        const char text[2] = {nnue_take(reader, 'K') ? letter : (char)(letter - 'A' + 'a'), '\0'};
        const int first = nnue_take_name(reader);
        const int last = nnue_take(reader, '-') ? nnue_take_name(reader) : first;
        for (int name = first; name <= last; ++name) {
            if (!nnue_list(reader, nnue_find_label(nnue_board_labels, text), nnue_square_named(name))) return 0;
        }
        if (last < first) return 0;
        reader->next += strspn(reader->next, ", \t\r\n");
    }
    return 1;
}

// The side to move, which it returns, then a list for each side. It ignores what follows.
static int nnue_read(NnueReader* reader) {
    const int side = nnue_take_side(reader);
    for (int list = 0, earlier = -1; list < 2; ++list) {
        const int owner = nnue_take(reader, ':') ? nnue_take_side(reader) : -1;
        if (owner < 0 || owner == earlier || !nnue_read_list(reader, reader->next[-1])) return -1;
        earlier = owner;
    }
    return side;
}
@end

NNUE_API int nnue_set_fen(NnueState* state, const char* fen) {
    NnueReader reader = {fen, {0}, 0};
    nnue_skip_spaces(&reader);
    const int side = nnue_read(&reader);
    if (side >= 0) nnue_set(state, reader.piece_squares, reader.count);
    return side;
}

NNUE_API int nnue_evaluate_fen(const char* fen) {
    NnueState state;
    const int side = nnue_set_fen(&state, fen);
    return side < 0 ? NNUE_BAD_FEN : nnue_evaluate(&state, side);
}
@end

#endif  // NNUE_IMPLEMENTATION
)c"
