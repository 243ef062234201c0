#!/usr/bin/env python3
"""Prints a rules file of random chess-like games, for fairy_cross_check.mjs.

Usage: bench/random_rules.py SECTIONS [SEED]

Each section is a built-in game with a few changes. Some are nonsense, and are meant to be refused.
"""
import random
import re
import sys

# The board's files and ranks, and the letters of the pieces besides the pawn, p, and the king, k.
PARENTS: dict[str, tuple[int, int, str]] = {
    **dict.fromkeys("chess crazyhouse atomic nocheckatomic 3check kingofthehill giveaway horde "
                    "extinction berolina placement pocketknight losers shatranj coregal torpedo".split(),
                    (8, 8, "nbrq")),
    "losalamos": (6, 6, "nrq"), "gardner": (5, 5, "nbrq"), "capablanca": (10, 8, "nbrqac"),
    "grand": (10, 10, "nbrqac"), "minishogi": (5, 5, "sbr"), "judkins": (6, 6, "sbrn"),
    "kyotoshogi": (5, 5, "sln"), "minixiangqi": (7, 7, "ncr"),
}
NAMED = ("fers alfil fersAlfil silver aiwok bers archbishop chancellor amazon knibis biskni kniroo rookni "
         "shogiPawn lance shogiKnight gold dragonHorse clobber breakthrough immobile cannon janggiCannon "
         "soldier horse elephant janggiElephant banner wazir commoner centaur").split()
SWITCHES = ("mustCapture checkCounting flyingGeneral immobilityIllegal mandatoryPawnPromotion checking "
            "mandatoryPiecePromotion piecePromotionOnCapture pieceDemotion doubleStep castling chess960 "
            "oppositeCastling dropLoop dropPromoted dropChecks firstRankPawnDrops promotionZonePawnDrops "
            "mustDrop dropOppositeColoredBishop castlingDroppedPiece shogiPawnDropMateIllegal blastOnCapture "
            "stalematePieceCount nFoldValueAbsolute perpetualCheckIllegal extinctionClaim dupleCheck pass "
            "extinctionPseudoRoyal passOnStalemate sittuyinRookDrop").split()
ON_BY_DEFAULT = {"mandatoryPawnPromotion", "checking", "doubleStep", "castling", "dropChecks"}
PAWNS = "fmWfceFifmnD fmFfceWifmnA fsmWfceFifmnD fmWfcF fKifmnD fmWfceFifmW3 fmFfcWimA mWfceFifmR2".split()
RESULTS = ["win", "loss", "draw"]


def betza(rng: random.Random) -> str:
    def term() -> str:
        use = rng.choice(["", "", "", "m", "c"])
        direction = rng.choice(["f", "b", "v", "s", "l", "r", "ff", "fs", "fh", "bh", "fl", "rb", "hr", "fb",
                                "lv", "frl"]) if rng.random() < 0.35 else ""
        atom = rng.choice("W W F F D N N A H C Z G K R R B B Q NN N2 R2 B3 Q2 W4 nN nA nD nZ pR pB pQ pR3 gR "
                          "gB gQ".split())
        return direction + use + atom
    return "".join(term() for _ in range(rng.choice([1, 2, 2, 3])))


def change(rng: random.Random, files: int, ranks: int, letters: str) -> list[str]:
    def some(pool: str) -> str:
        return "".join(rng.sample(pool, rng.randint(1, 3)))

    def regions(key: str, low: int, high: int) -> list[str]:
        """Ranks that count from each side's own edge."""
        rows = range(low, high + 1)
        return [f"{key.format('White')} = " + " ".join(f"*{row}" for row in rows),
                f"{key.format('Black')} = " + " ".join(f"*{ranks + 1 - row}" for row in rows)]

    letter, other = rng.sample(letters, 2)
    anyone = letters + "pk"
    colour = rng.choice(["", "", "White", "Black"])
    switch = rng.choice(SWITCHES)
    custom = [f"customPiece{rng.randint(4, 9)} = {letter}:{betza(rng)}", f"promotionPieceTypes = {letters}"]
    named = [f"{rng.choice(NAMED)} = {letter}", f"promotionPieceTypes = {some(letters)}"]
    flipped = [f"{switch} = {'false' if switch in ON_BY_DEFAULT else 'true'}"]
    square = f"{'abcdefghij'[rng.randrange(files)]}{rng.randint(3, ranks - 2)}"
    return rng.choice([
        custom, custom, custom, custom, named, named, flipped, flipped, flipped, flipped, flipped, flipped,
        [f"king = k:{rng.choice(['KN', 'N', 'W', 'WD', 'FN', 'mKcW', 'K2', betza(rng)])}"],
        [f"customPiece2 = p:{rng.choice(PAWNS)}", "pawnTypes = p"],
        ["pieceDrops = true", "capturesToHand = true"],
        ["commoner = k", "castlingKingPiece = k", "extinctionValue = loss", "extinctionPieceTypes = k",
         f"extinctionPseudoRoyal = {rng.choice(['true', 'false'])}"],
        [f"extinctionValue = {rng.choice(RESULTS)}", f"extinctionPieceTypes = {rng.choice('*p' + letter)}",
         f"extinctionPieceCount = {rng.choice([0, 0, 1])}"],
        [f"{rng.choice(['stalemate', 'checkmate', 'nFold'])}Value = {rng.choice(RESULTS)}"],
        [f"nMoveRule = {rng.choice([0, 5, 20])}", f"nFoldRule = {rng.choice([0, 2, 3])}"],
        [f"nMoveRuleTypes{colour} = {some(anyone)}"],
        [f"materialCounting = {rng.choice(['unweighted', 'whitedrawodds', 'blackdrawodds'])}"],
        [f"promotionPieceTypes{colour} = {some(letters)}", f"promotionLimit = {letter}:{rng.randint(1, 2)}"],
        [f"promotedPieceType = {rng.choice([letter, 'p'])}:{other}"],
        [f"promotionPawnTypes{colour} = {letter}p"],
        regions("promotionRegion{}", ranks - rng.randint(0, 2), ranks),
        [f"promotionRank = {ranks - 1}"],
        regions("doubleStepRegion{}", 1, rng.randint(2, 3)),
        regions("tripleStepRegion{}", 2, 2),
        [f"enPassantTypes{colour} = {some(anyone)}"],
        regions("dropRegion{}", 1, rng.randint(2, ranks)),
        [f"dropNoDoubled = {rng.choice('pp' + letter)}", f"dropNoDoubledCount = {rng.randint(0, 2)}"],
        regions("mobilityRegion{}" + rng.choice(["King", "Rook", "Knight", "Queen"]), 1, ranks // 2 + 1),
        [f"flagPiece = {rng.choice('*kk' + letter)}", *regions("flagRegion{}", ranks - 1, ranks - 1),
         *rng.sample(["flagMove = true", "flagPieceSafe = true", "flagPieceCount = 2"], rng.randint(0, 2))],
        [f"flagPiece{colour} = k", f"flagRegion{colour} = {square}"],
        [f"castlingKingsideFile = {files - rng.randint(1, 2)}",
         f"castlingQueensideFile = {rng.randint(2, 4)}"],
        [f"castlingWins = {some('KQkq')}"],
        [f"{rng.choice(['blastImmuneTypes', 'mutuallyImmuneTypes'])} = {some(letters)}"],
        [f"connectN = {rng.randint(3, 4)}", f"connectPieceTypes = {letter}{other}"],
        [f"{rng.choice(['connectNxN = 2', 'collinearN = 5'])}", f"connectPieceTypes = {letter}{other}",
         f"connectValue = {rng.choice(RESULTS)}", f"connectHorizontal = {rng.choice(['true', 'false'])}"],
        [f"castlingRookPieces{colour} = {some(letters)}"],
        ["mustDrop = true", f"mustDropType = {letter}"],
        [f"extinctionOpponentPieceCount = {rng.randint(1, 2)}"],
        [f"soldierPromotionRank = {ranks // 2 + 1}", "soldier = p"],
        [f"enPassantRegion{colour} = a* c* e*"],
        [f"doubleStepRank{rng.choice(['', 'Min'])} = {rng.randint(1, 3)}"],
        [f"enclosingDrop = {rng.choice(['ataxx', 'snort', 'top', 'reversi'])}"],
        [f"flipEnclosedPieces = {rng.choice(['ataxx', 'quadwrangle', 'reversi'])}", "commoner = k"],
    ])


def new_board(rng: random.Random, files: int, ranks: int, letters: str) -> list[str]:
    """A shuffled army on a board of that size, perhaps with walls and with pieces in hand."""
    army = ["r", *rng.choices(letters + "11", k=files - 2), "r"]
    army[rng.randrange(1, files - 1)] = "k"
    middle = ["".join(rng.choices("1*", [30, 1], k=files)) for _ in range(ranks - 4)]
    rows = ["".join(army), "p" * files, *middle, "P" * files, "".join(army).upper()]
    board = re.sub("1+", lambda empty: str(len(empty[0])), "/".join(rows))
    hand = "".join(rng.choices(letters + "p", k=rng.choice([0, 0, 2])))
    hands = f"[{hand.upper()}{hand}]" if hand else ""
    return [f"maxFile = {files}", f"maxRank = {ranks}", f"startFen = {board}{hands} w KQkq - 0 1",
            f"promotionRank = {ranks}", "doubleStepRank = 2", f"castlingKingsideFile = {files - 1}",
            *(["pieceDrops = true"] if hand else [])]


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    rng = random.Random(sys.argv[2] if len(sys.argv) == 3 else "1")
    for number in range(int(sys.argv[1])):
        parent = rng.choice(list(PARENTS) + ["chess"] * 6)
        print(f"[random{number}:{parent}]")
        files, ranks, letters = PARENTS[parent]
        if rng.random() < 0.4:
            files, ranks = rng.randint(4, 10), rng.randint(5, 10)
            print("\n".join(new_board(rng, files, ranks, letters)))
        for _ in range(rng.randint(1, 4)):
            print("\n".join(change(rng, files, ranks, letters)))
        print()


if __name__ == "__main__":
    main()
