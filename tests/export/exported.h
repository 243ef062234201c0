// One exported header's calls, in a form that is the same for all of them. It is C, and C++.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// It has states of its own, numbered 0 to 2.
struct Exported {
    const char* game;
    const char* arch;
    void (*set)(int state, const int* piece_squares, int count);
    void (*update)(int next, int previous, const int* removed, int removed_count, const int* added,
                   int added_count);
    int (*evaluate)(int state, int side_to_move);
    /// A header has just one of these two, and the other is null.
    int (*evaluate_fen)(const char* fen);
    void (*choose)(int state, int first_king_square, int second_king_square, int pieces);
};

#ifdef __cplusplus
}
#endif
