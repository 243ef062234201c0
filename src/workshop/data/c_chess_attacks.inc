// The part of an exported header that lists chess's attack facts, as games/chess/attack_facts.cpp does.
R"c(// Sets of squares are bitboards, with a1 as the lowest bit. Directions 0 to 3 are straight, 4 to 7 diagonal, and
// 8 to 15 are a knight's.
static const int nnue_across[16] = {0, 0, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 2, -2, 2, -2};
static const int nnue_along[16] = {1, -1, 0, 0, 1, 1, -1, -1, 2, 2, -2, -2, 1, 1, -1, -1};

static inline uint64_t nnue_step(uint64_t squares, int direction) {
    static const uint64_t files_that_stay[5] = {0xFC, 0xFE, 0xFF, 0x7F, 0x3F};
    const int shift = 8 * nnue_along[direction] + nnue_across[direction];
    squares &= files_that_stay[nnue_across[direction] + 2] * UINT64_C(0x0101010101010101);
    return shift > 0 ? squares << shift : squares >> -shift;
}

// Up to and including the first piece on each line.
static inline uint64_t nnue_slide(uint64_t squares, int direction, uint64_t occupied) {
    uint64_t reached = 0;
    for (; squares != 0; squares &= ~occupied) reached |= squares = nnue_step(squares, direction);
    return reached;
}

static int nnue_count(uint64_t squares) {
    int count = 0;
    for (; squares != 0; squares &= squares - 1) ++count;
    return count;
}

// Kinds are numbered pawn, knight, bishop, rook, queen, king. `once` and `twice` leave out the king's attacks.
typedef struct NnueArmy {
    uint64_t pieces[6], all_pieces, attacks[6], once, twice;
} NnueArmy;

static inline void nnue_attack(NnueArmy* army, int kind, uint64_t squares) {
    army->attacks[kind] |= squares;
    army->twice |= army->once & squares;
    army->once |= squares;
}

static void nnue_find_attacks(NnueArmy* army, int side, uint64_t occupied) {
    for (int direction = 0; direction < 8; ++direction) {
        const int slider = direction < 4 ? 3 : 2;
        if (direction / 2 == 2 + side) nnue_attack(army, 0, nnue_step(army->pieces[0], direction));
        nnue_attack(army, 1, nnue_step(army->pieces[1], 8 + direction));
        nnue_attack(army, slider, nnue_slide(army->pieces[slider], direction, occupied));
        nnue_attack(army, 4, nnue_slide(army->pieces[4], direction, occupied));
        army->attacks[5] |= nnue_step(army->pieces[5], direction);
    }
}

static int nnue_kind_on(const NnueArmy* army, uint64_t square) {
    int kind = 0;
    while (!(army->pieces[kind] & square)) ++kind;
    return kind;
}

static void nnue_list_side(const NnueArmy* us, const NnueArmy* them, int side, NnueFacts* facts) {
    const uint64_t occupied = us->all_pieces | them->all_pieces, king = us->pieces[5], ring = us->attacks[5];
    const uint64_t attacked = them->once | them->attacks[5], defended = us->once | ring;
    for (int kind = 1; kind <= 4; ++kind) {  // Mobility.
        const int squares = nnue_count(us->attacks[kind] & ~us->all_pieces & ~them->attacks[0]);
        nnue_add_fact(facts, 28 * (kind - 1) + (squares < 27 ? squares : 27), us->attacks[kind] != 0);
    }

    uint64_t checks[5] = {0, 0, 0, 0, 0};  // Safe checks.
    uint64_t snipers = 0, shields[8];
    for (int direction = 0; direction < 8; ++direction) {
        const int slider = direction < 4 ? 3 : 2;
        const uint64_t line = nnue_slide(king, direction, occupied);
        checks[1] |= nnue_step(king, 8 + direction);
        checks[slider] |= line;
        checks[4] |= line;
        shields[direction] = line & occupied;
        snipers |= nnue_slide(line & occupied, direction, occupied) & (them->pieces[slider] | them->pieces[4]);
    }
    for (int kind = 1; kind <= 4; ++kind) {
        const uint64_t safe = checks[kind] & them->attacks[kind] & ~them->all_pieces & ~us->once & (them->twice | ~ring);
        nnue_add_fact(facts, 111 + kind + (kind == 4 && (safe & ring)), safe != 0);
    }

    // A threat to push a pawn.
    const uint64_t pushed = nnue_step(them->pieces[0], 1 - side) & ~occupied & ~us->attacks[0] & (attacked | ~defended);
    const uint64_t threatened = nnue_step(pushed, 6 - 2 * side) | nnue_step(pushed, 7 - 2 * side);
    nnue_add_fact(facts, 117, (threatened & us->all_pieces & ~us->pieces[0]) != 0);

    const int home = nnue_count(king - 1);  // The squares around the king.
    for (uint64_t rest = ring & attacked; rest != 0; rest &= rest - 1) {
        const uint64_t square = rest & ~(rest - 1);
        const int number = nnue_count(square - 1);
        const int along = (number / 8 - home / 8) * (side == 0 ? 1 : -1) + 1;
        const int across = (number % 8 - home % 8) * (home % 8 < 4 ? -1 : 1) + 1;
        const int state = 6 * !!(us->all_pieces & square) + 3 * !!(them->twice & square) + !!(us->once & square) +
                          !!(us->twice & square);
        nnue_add_fact(facts, 118 + 12 * (3 * along + across) + state, 1);
    }

    for (uint64_t rest = snipers; rest != 0; rest &= rest - 1) {  // Pieces that alone shield the king.
        for (int direction = 0; direction < 8; ++direction) {
            const uint64_t shield = shields[direction];
            if (!(nnue_slide(shield, direction, occupied) & rest & ~(rest - 1))) continue;
            const int theirs = !!(them->all_pieces & shield);
            nnue_add_fact(facts, 226 + 6 * theirs + nnue_kind_on(theirs ? them : us, shield), 1);
        }
    }

    for (uint64_t rest = us->all_pieces & ~king & attacked; rest != 0; rest &= rest - 1) {  // Attacked pieces.
        const uint64_t square = rest & ~(rest - 1);
        const uint64_t* by = them->attacks;
        const int attacker = by[0] & square ? 3 : (by[1] | by[2]) & square ? 2 : by[3] & square ? 1 : 0;
        const int attackers = !!(them->once & square) + !!(them->twice & square) + !!(by[5] & square);
        const int defenders = !!(us->once & square) + !!(us->twice & square) + !!(ring & square);
        const int defence = defenders == 1 && attackers > 1 ? 2 : defenders > 0;
        nnue_add_fact(facts, 238 + 12 * nnue_kind_on(us, square) + 3 * attacker + defence, 1);
    }
}

static void nnue_list_facts(const NnueState* state, NnueFacts* facts) {
    NnueArmy armies[2];
    memset(armies, 0, sizeof armies);
    for (int plane = 0; plane < 12; ++plane) {
        const uint64_t squares = (uint64_t)state->present[2 * plane + 1] << 32 | state->present[2 * plane];
        armies[plane / 6].pieces[plane % 6] = squares;
        armies[plane / 6].all_pieces |= squares;
    }
    for (int side = 0; side < 2; ++side)
        nnue_find_attacks(&armies[side], side, armies[0].all_pieces | armies[1].all_pieces);
    for (int side = 0; side < 2; ++side) {
        if (nnue_count(armies[side].pieces[5]) == 1) nnue_list_side(&armies[side], &armies[1 - side], side, &facts[side]);
    }
}
)c"
