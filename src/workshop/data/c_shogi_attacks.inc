// The part of an exported header that lists shogi's attack facts, as games/shogi/attack_facts.cpp does.
R"c(enum { NNUE_PAWN, NNUE_LANCE, NNUE_KNIGHT, NNUE_SILVER, NNUE_BISHOP, NNUE_ROOK, NNUE_GOLD, NNUE_KING };  // Promotion adds 8.

// The directions, for Black: forward, back, the two sideways, forward and then back on the diagonals, and a knight's.
static const int nnue_across[10] = {0, 0, 1, -1, 1, -1, 1, -1, 1, -1};
static const int nnue_along[10] = {-1, 1, 0, 0, -1, -1, 1, 1, -2, -2};
// By kind, a bit for each direction.
static const int nnue_steps[14] = {1, 0, 0x300, 0xF1, 0, 0, 0x3F, 0xFF, 0x3F, 0x3F, 0x3F, 0x3F, 0x0F, 0xF0};
static const int nnue_slides[14] = {0, 1, 0, 0, 0xF0, 0x0F, 0, 0, 0, 0, 0, 0, 0xF0, 0x0F};

// What attacks a square. Each has a bit in `by`. A horse's or a dragon's slides count as a bishop's or a rook's.
enum { NNUE_BY_PAWN = 1, NNUE_BY_LIGHT = 2, NNUE_BY_STEP = 4, NNUE_BY_KING = 8, NNUE_BY_BISHOP = 16, NNUE_BY_ROOK = 32 };

typedef struct NnueBoard {
    signed char side[81], kind[81];  // The side is -1 on an empty square.
    unsigned char by[2][81];
    unsigned char count[2][81];  // Of attackers besides the king.
} NnueBoard;

// Lists the squares that such a piece would attack by `steps` and `slides`, and returns their number.
static int nnue_targets(const NnueBoard* board, int side, int from, int steps, int slides, int* targets) {
    const int sign = side == 0 ? 1 : -1;
    int count = 0;
    for (int direction = 0; (steps | slides) >> direction != 0; ++direction) {
        int file = from / 9, rank = from % 9;
        for (int more = (steps | slides) >> direction & 1; more;) {
            file += sign * nnue_across[direction];
            rank += sign * nnue_along[direction];
            if (file < 0 || file > 8 || rank < 0 || rank > 8) break;
            targets[count++] = 9 * file + rank;
            more = (slides >> direction & 1) && board->side[9 * file + rank] < 0;
        }
    }
    return count;
}

static void nnue_attack(NnueBoard* board, int from, int steps, int slides, int by) {
    const int side = board->side[from];
    int targets[16];
    for (int i = nnue_targets(board, side, from, steps, slides, targets); i-- > 0;) {
        board->by[side][targets[i]] |= (unsigned char)by;
        if (by != NNUE_BY_KING) ++board->count[side][targets[i]];
    }
}

static void nnue_list_mobility(const NnueBoard* board, int kind, NnueFacts* facts) {
    for (int from = 0; from < 81; ++from) {
        const int side = board->side[from];
        if (side < 0 || board->kind[from] % 8 != kind) continue;
        int targets[16], squares = 0;
        for (int i = nnue_targets(board, side, from, 0, nnue_slides[kind], targets); i-- > 0;)
            squares += board->side[targets[i]] != side && !board->by[1 - side][targets[i]];
        nnue_add_fact(&facts[side], 17 * (kind - NNUE_BISHOP + board->kind[from] / 8 * 2) + squares, 1);
    }
}

static void nnue_list_checks(const NnueState* state, const NnueBoard* board, int us, int king, NnueFacts* facts) {
    static const int first_slots[7] = {0, 18, 22, 26, 30, 32, 34};
    const int them = 1 - us;
    int slide_checks = 0;
    for (int kind = NNUE_LANCE; kind <= NNUE_GOLD; ++kind) {
        int targets[16], nearness = 0;
        for (int i = nnue_targets(board, us, king, nnue_steps[kind], nnue_slides[kind], targets); i-- > 0;) {
            const int square = targets[i], beside = (board->by[us][square] & NNUE_BY_KING) != 0;
            if (board->count[us][square] > 0) continue;
            if (board->side[square] < 0 && (!beside || board->by[them][square])) nearness |= 1 + beside;
            if (board->side[square] == them || (beside && board->count[them][square] < 2)) continue;
            slide_checks |= board->by[them][square] & (kind == NNUE_BISHOP ? NNUE_BY_BISHOP : kind == NNUE_ROOK ? NNUE_BY_ROOK : 0);
        }
        const int slot = 2268 + 38 * them + first_slots[kind];
        nnue_add_fact(facts, 66 + 2 * kind + nearness / 2, nearness && (state->present[slot / 32] >> slot % 32 & 1));
    }
    nnue_add_fact(facts, 80, slide_checks & NNUE_BY_BISHOP);
    nnue_add_fact(facts, 81, slide_checks & NNUE_BY_ROOK);
}

static void nnue_list_ring(const NnueBoard* board, int us, int king, NnueFacts* facts) {
    const int sign = us == 0 ? 1 : -1;
    const int inwards = (king / 9 - 4) * sign > 0 ? -sign : sign;
    for (int square = 0; square < 81; ++square) {
        if (!(board->by[us][square] & NNUE_BY_KING) || !board->by[1 - us][square]) continue;
        const int direction = 3 * ((square / 9 - king / 9) * inwards + 1) + (square % 9 - king % 9) * sign + 1;
        const int content = board->side[square] < 0 ? 0 : board->side[square] == us ? 2 : 1;
        const int defenders = board->count[us][square] < 2 ? board->count[us][square] : 2;
        nnue_add_fact(facts, 82 + 18 * direction + 6 * content + 3 * (board->count[1 - us][square] > 1) + defenders, 1);
    }
}

static void nnue_list_promotions(const NnueBoard* board, int us, NnueFacts* facts) {
    const int them = 1 - us;
    int entering = 0, unpromoted = 0;
    for (int square = 0; square < 81; ++square) {
        if (board->side[square] == them) unpromoted |= 1 << board->kind[square];
        if (square % 9 / 3 != (us == 0 ? 2 : 0)) continue;
        if (board->side[square] != them && !board->by[us][square]) entering |= board->by[them][square];
        if (board->count[them][square] > 1 && board->count[us][square] < 2) entering |= board->by[them][square] & NNUE_BY_PAWN;
    }
    nnue_add_fact(facts, 244, entering & NNUE_BY_PAWN);
    nnue_add_fact(facts, 245, (entering & NNUE_BY_BISHOP) && (unpromoted >> NNUE_BISHOP & 1));
    nnue_add_fact(facts, 246, (entering & NNUE_BY_ROOK) && (unpromoted >> NNUE_ROOK & 1));
}

static void nnue_list_victims(const NnueBoard* board, int us, NnueFacts* facts) {
    for (int square = 0; square < 81; ++square) {
        const int by = board->by[1 - us][square];
        if (board->side[square] != us || board->kind[square] == NNUE_KING || !by) continue;
        const int attacker = by & NNUE_BY_PAWN ? 3 : by & NNUE_BY_LIGHT ? 2 : by & (NNUE_BY_STEP | NNUE_BY_KING) ? 1 : 0;
        const int defenders = board->count[us][square] + ((board->by[us][square] & NNUE_BY_KING) != 0);
        const int defence = defenders == 1 && board->count[1 - us][square] > 1 ? 2 : defenders > 0;
        nnue_add_fact(facts, 247 + 12 * board->kind[square] + 3 * attacker + defence, 1);
    }
}

static void nnue_list_facts(const NnueState* state, NnueFacts* facts) {
    NnueBoard board;
    memset(&board, 0, sizeof board);
    memset(board.side, -1, sizeof board.side);
    for (int first = 0; first < 2268; first += 32) {
        int number = first;
        for (uint32_t bits = state->present[first / 32]; bits != 0 && number < 2268; bits >>= 1, ++number) {
            if (!(bits & 1)) continue;
            board.side[number % 81] = (signed char)(number / 1134);
            board.kind[number % 81] = (signed char)(number / 81 % 14);
        }
    }
    for (int from = 0; from < 81; ++from) {
        const int kind = board.kind[from];
        if (board.side[from] < 0) continue;
        nnue_attack(&board, from, nnue_steps[kind], 0,
                    kind == NNUE_PAWN ? NNUE_BY_PAWN : kind == NNUE_KNIGHT ? NNUE_BY_LIGHT : kind == NNUE_KING ? NNUE_BY_KING : NNUE_BY_STEP);
        nnue_attack(&board, from, 0, nnue_slides[kind],
                    kind == NNUE_LANCE ? NNUE_BY_LIGHT : kind % 8 == NNUE_BISHOP ? NNUE_BY_BISHOP : NNUE_BY_ROOK);
    }
    nnue_list_mobility(&board, NNUE_BISHOP, facts);
    nnue_list_mobility(&board, NNUE_ROOK, facts);
    for (int side = 0; side < 2; ++side) {
        int king = 0, kings = 0;
        for (int square = 0; square < 81; ++square) {
            if (board.side[square] != side || board.kind[square] != NNUE_KING) continue;
            king = square;
            ++kings;
        }
        if (kings == 1) {
            nnue_list_checks(state, &board, side, king, &facts[side]);
            nnue_list_ring(&board, side, king, &facts[side]);
        }
        nnue_list_promotions(&board, side, &facts[side]);
        nnue_list_victims(&board, side, &facts[side]);
    }
}
)c"
