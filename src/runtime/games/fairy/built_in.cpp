#include "games/fairy/built_in.h"

namespace nihilo::fairy {
namespace {

// A section with a title is a game of the list. The others carry the names that Fairy-Stockfish gives to its
// own games, so that files which inherit from those work as they are. Some need a rule that is not supported:
// they are here so that the refusal can name it, and for a child that turns it off.
//
// Networks carry a copy of the sections that they were trained under, and are refused if the rules differ.
constexpr std::string_view sections = R"(
[chess]
pawn = p
knight = n
bishop = b
rook = r
queen = q
king = k
promotionPieceTypes = nbrq

[crazyhouse:chess]
title = Crazyhouse
recordVariant = Crazyhouse
capturesToHand = true
pieceDrops = true

[extinction:chess]
commoner = k
castlingKingPiece = k
promotionPieceTypes = nbrqk
extinctionPieceTypes = pnbrqk
extinctionValue = loss

[nocheckatomic:extinction]
promotionPieceTypes = nbrq
extinctionPieceTypes = k
blastOnCapture = true

[atomic:nocheckatomic]
title = Atomic
recordVariant = Atomic
extinctionPseudoRoyal = true

[3check:chess]
title = Three-check
recordVariant = Three-check
checkCounting = true
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1

[kingofthehill:chess]
title = King of the Hill
recordVariant = King of the Hill
flagPiece = k
flagRegion = d4 d5 e4 e5

[giveaway:extinction]
mustCapture = true
extinctionPieceTypes = *
extinctionValue = win
stalemateValue = win

[antichess:giveaway]
title = Antichess
recordVariant = Antichess
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR
castling = false

[horde:chess]
title = Horde
recordVariant = Horde
startFen = rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq
doubleStepRegionWhite = *1 *2
enPassantRegionWhite = *6
enPassantRegionBlack = *3
extinctionPieceTypes = *
extinctionValue = loss

[racingkings:chess]
title = Racing Kings
recordVariant = Racing Kings
startFen = 8/8/8/8/8/8/krbnNBRK/qrbnNBRQ
castling = false
checking = false
flagPiece = k
flagRegion = *8
flagMove = true

[gorogoro]
maxFile = 5
maxRank = 6
shogiPawn = p
silver = s
gold = g
bishop = b
rook = r
dragonHorse = h
bers = d
king = k
startFen = sgkgs/5/1ppp1/1PPP1/5/SGKGS
castling = false
doubleStep = false
promotedPieceType = p:g s:g b:h r:d
promotionRegionWhite = *5 *6
promotionRegionBlack = *1 *2
immobilityIllegal = true
capturesToHand = true
pieceDrops = true
dropNoDoubled = p
shogiPawnDropMateIllegal = true
stalemateValue = loss
perpetualCheckIllegal = true
nFoldRule = 4
nMoveRule = 0

[minishogi:gorogoro]
title = Minishogi
recordVariant = minishogi
maxRank = 5
startFen = rbsgk/4p/5/P4/KGSBR
promotionRegionWhite = *5
promotionRegionBlack = *1
nFoldValue = loss
nFoldValueAbsolute = true

[capablanca:chess]
title = Capablanca chess
recordVariant = capablanca
maxFile = 10
archbishop = a
chancellor = c
startFen = rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq
promotionPieceTypes = nbrqac
castlingKingsideFile = i

[nocastle:chess]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR
castling = false

[raazuvaa:nocastle]
doubleStep = false

[losalamos:raazuvaa]
title = Los Alamos chess
recordVariant = losalamos
maxFile = 6
maxRank = 6
bishop = -
startFen = rnqknr/pppppp/6/6/PPPPPP/RNQKNR
promotionRegionWhite = *6

[normal:chess]
[fischerandom:chess]
chess960 = true
[armageddon:chess]
materialCounting = blackdrawodds
[torpedo:chess]
doubleStepRegionWhite = *1 *2 *3 *4 *5 *6 *7 *8 *9 *10
doubleStepRegionBlack = *1 *2 *3 *4 *5 *6 *7 *8 *9 *10
[berolina:chess]
customPiece1 = p:fmFfceWifmnA
pawnTypes = p
[pawnsideways:berolina]
customPiece1 = p:fsmWfceFifmnD
[pawnback:berolina]
customPiece1 = p:vmWfceFifmnD
mobilityRegionWhiteCustomPiece1 = *2 *3 *4 *5 *6 *7 *8
mobilityRegionBlackCustomPiece1 = *1 *2 *3 *4 *5 *6 *7
nMoveRuleTypes = -
[legan:chess]
customPiece1 = p:flmFflcW
promotionPawnTypes = p
nMoveRuleTypes = p
startFen = knbrp3/bqpp4/npp5/rp1p3P/p3P1PR/5PPN/4PPQB/3PRBNK
promotionRegionWhite = a5 a6 a7 a8 b8 c8 d8
promotionRegionBlack = e1 f1 g1 h1 h2 h3 h4
doubleStep = false
[fairy:chess]
fers = f
silver = s
archbishop = a
chancellor = c
commoner = m
[amazon:chess]
queen = -
amazon = a
startFen = rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq
promotionPieceTypes = nbra
[georgian:amazon]
startFen = rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR
castling = false
enPassantRegion = -
[nightrider:chess]
customPiece1 = n:NN
promotionPieceTypes = nbrq
[grasshopper:chess]
customPiece1 = g:gQ
startFen = rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w KQkq
promotionPieceTypes = nbrqg
doubleStep = false
[hoppelpoppel:chess]
knibis = n
biskni = b
promotionPieceTypes = nbrq
[newzealand:chess]
kniroo = n
rookni = r
castlingRookPieces = r
promotionPieceTypes = nbrq
[paradigm:chess]
customPiece1 = b:BnN
promotionPieceTypes = nbrq
[knightmate:chess]
knight = -
commoner = m
king = k:N
startFen = rmbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w KQkq
promotionPieceTypes = mbrq
[sortofalmost:chess]
chancellor = c
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq
promotionPieceTypesWhite = nbrc
[almost:sortofalmost]
queen = -
startFen = rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq
promotionPieceTypes = nbrc
[chigorin:sortofalmost]
startFen = rbbqkbbr/pppppppp/8/8/8/8/PPPPPPPP/RNNCKNNR w KQkq
promotionPieceTypesWhite = nrc
promotionPieceTypesBlack = brq
[perfect:sortofalmost]
archbishop = m
amazon = g
startFen = cmqgkbnr/pppppppp/8/8/8/8/PPPPPPPP/CMQGKBNR w KQkq
promotionPieceTypes = nbrqcmg
castlingRookPieces = rc
[gardner:raazuvaa]
maxFile = 5
maxRank = 5
startFen = rnbqk/ppppp/5/PPPPP/RNBQK
promotionRegionWhite = *5
[5check:3check]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 5+5 0 1

[misere:chess]
checkmateValue = win
[losers:misere]
mustCapture = true
stalemateValue = win
extinctionPieceTypes = *
extinctionPieceCount = 1
extinctionValue = win
[suicide:antichess]
stalematePieceCount = true
[codrus:giveaway]
promotionPieceTypes = nbrq
extinctionPieceTypes = k
[kinglet:extinction]
promotionPieceTypes = k
extinctionPieceTypes = p
[threekings:extinction]
startFen = knbqkbnk/pppppppp/8/8/8/8/PPPPPPPP/KNBQKBNK
promotionPieceTypes = nbrq
extinctionPieceTypes = k
extinctionPieceCount = 2
[spartan:threekings]
bers = g
archbishop = w
customPiece1 = h:fmFfcWimA
customPiece2 = l:FAsmW
customPiece3 = c:WD
startFen = lgkcckwl/hhhhhhhh/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ
promotionPawnTypesBlack = h
nMoveRuleTypesBlack = h
promotionPieceTypesBlack = kgwlc
promotionLimit = k:2
enPassantRegion = -
extinctionPieceCount = 0
extinctionPseudoRoyal = true
dupleCheck = true
[coregal:chess]
extinctionPieceTypes = q
extinctionPieceCount = 64
extinctionPseudoRoyal = true
extinctionValue = loss
[petrified:pawnsideways]
commoner = k
castlingKingPiece = k
extinctionPieceTypes = k
extinctionPseudoRoyal = true
extinctionValue = loss
petrifyOnCaptureTypes = nbrqk
[atomar:nocheckatomic]
blastImmuneTypes = k
mutuallyImmuneTypes = k
[duck:nocheckatomic]
blastOnCapture = false
stalemateValue = win
wallingRule = duck

[loop:crazyhouse]
dropLoop = true
[chessgi:loop]
firstRankPawnDrops = true
[bughouse:chess]
pieceDrops = true
stalemateValue = loss
twoBoards = true
[koedem:bughouse]
commoner = k
castlingKingPiece = k
mustDrop = true
mustDropType = k
extinctionPieceTypes = k
extinctionOpponentPieceCount = 2
extinctionValue = loss
[pocketknight:chess]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Nn] w KQkq
pieceDrops = true
[placement:pocketknight]
startFen = 8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn]
mustDrop = true
dropRegionWhite = *1
dropRegionBlack = *8
dropOppositeColoredBishop = true
castlingDroppedPiece = true
[dragon:pocketknight]
archbishop = d
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Dd] w KQkq
promotionPieceTypes = nbrqd
dropRegionWhite = *1
dropRegionBlack = *8
[seirawan:chess]
archbishop = h
chancellor = e
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[HEhe] w KQBCDFGkqbcdfg
promotionPieceTypes = nbrqhe
gating = true
seirawanGating = true
[shouse:seirawan]
capturesToHand = true
pieceDrops = true

[chaturanga:raazuvaa]
alfil = b
fers = q
promotionPieceTypes = q
stalemateValue = loss
nMoveRule = 70
extinctionPieceTypes = *
extinctionPieceCount = 1
extinctionOpponentPieceCount = 2
extinctionClaim = true
[shatranj:chaturanga]
startFen = rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR
extinctionValue = loss
[courier:shatranj]
maxFile = 12
bishop = b
alfil = e
fers = f
wazir = w
commoner = m
startFen = rnebmk1wbenr/1ppppp1pppp1/6f5/p5p4p/P5P4P/6F5/1PPPPP1PPPP1/RNEBMK1WBENR
nMoveRule = 50
[shatar:raazuvaa]
queen = -
bers = j
startFen = rnbjkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBJKBNR
promotionPieceTypes = j
extinctionPieceTypes = *
extinctionPieceCount = 1
extinctionValue = draw
shatarMateRule = true
[asean:raazuvaa]
silver = b
fers = q
startFen = rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR
promotionPieceTypes = nbrq
countingRule = asean
[makruk:asean]
silver = s
fers = m
startFen = rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR
promotionPieceTypes = m
promotionRegionWhite = *6 *7 *8
promotionRegionBlack = *1 *2 *3
nMoveRule = 0
countingRule = makruk
[makpong:makruk]
makpongRule = true
[cambodian:makruk]
gating = true
cambodianMoves = true
countingRule = cambodian
[karouk:cambodian]
checkCounting = true
[ai-wok:makruk]
fers = -
aiwok = a
startFen = rnsaksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKASNR
promotionPieceTypes = a
[sittuyin:makruk]
fers = f
startFen = 8/8/4pppp/pppp4/4PPPP/PPPP4/8/8[KFRRSSNNkfrrssnn]
pieceDrops = true
mustDrop = true
dropRegionWhite = *1 *2 *3
dropRegionBlack = *6 *7 *8
promotionRegionWhite = a8 b7 c6 d5 e5 f6 g7 h8
promotionRegionBlack = a1 b2 c3 d4 e4 f3 g2 h1
promotionLimit = f:1
nMoveRule = 50
sittuyinRookDrop = true
sittuyinPromotion = true
countingRule = asean

[capahouse:capablanca]
capturesToHand = true
pieceDrops = true
[caparandom:capablanca]
chess960 = true
[gothic:capablanca]
startFen = rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR w KQkq
[embassy:capablanca]
startFen = rnbqkcabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQKCABNR w KQkq
castlingKingsideFile = h
castlingQueensideFile = b
[janus:capablanca]
archbishop = j
chancellor = -
startFen = rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w KQkq
castlingQueensideFile = b
[centaur:capablanca]
archbishop = -
centaur = c
startFen = rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w KQkq
promotionPieceTypes = nbrqc
[gustav3:chess]
maxFile = 10
amazon = a
startFen = arnbqkbnra/*pppppppp*/*8*/*8*/*8*/*8*/*PPPPPPPP*/ARNBQKBNRA w KQkq
promotionPieceTypes = nbrqa
castlingKingsideFile = h
castlingQueensideFile = d
[modern:chess]
maxFile = 9
maxRank = 9
archbishop = m
startFen = rnbqkmbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBMKQBNR w KQkq
promotionPieceTypes = nbrqm
promotionRegionWhite = *9
doubleStepRegionBlack = *8
[chancellor:modern]
archbishop = -
chancellor = c
startFen = rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w KQkq
promotionPieceTypes = nbrqc
[troitzky:nocastle]
maxFile = 10
maxRank = 10
startFen = ****qk****/**rnbbnr**/*pppppppp*/*8*/10/10/*8*/*PPPPPPPP*/**RNBBNR**/****QK****
promotionRegionWhite = a6 b8 c9 d9 e10 f10 g9 h9 i8 j6
promotionRegionBlack = a5 b3 c2 d2 e1 f1 g2 h2 i3 j5
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
[grand:troitzky]
archbishop = a
chancellor = c
startFen = r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R
promotionRank = 8
promotionPieceTypes = nbrqac
promotionLimit = n:2 b:2 r:2 q:1 a:1 c:1
mandatoryPawnPromotion = false
immobilityIllegal = true
[opulent:grand]
customPiece1 = n:NW
customPiece2 = w:CF
customPiece3 = l:FDH
startFen = rw6wr/clbnqknbla/pppppppppp/10/10/10/10/PPPPPPPPPP/CLBNQKNBLA/RW6WR
promotionPieceTypes = nbrqacwl
promotionLimit = n:2 w:2 l:2
[tencubed:troitzky]
archbishop = a
chancellor = m
customPiece1 = c:WAD
customPiece2 = w:CF
startFen = 2cwamwc2/1rnbqkbnr1/pppppppppp/10/10/10/10/PPPPPPPPPP/1RNBQKBNR1/2CWAMWC2
promotionRank = 10
promotionPieceTypes = qam
[shako:troitzky]
fersAlfil = e
cannon = c
startFen = c8c/ernbqkbnre/pppppppppp/10/10/10/10/PPPPPPPPPP/ERNBQKBNRE/C8C w KQkq
promotionRank = 10
promotionPieceTypes = nbrqec
castling = true
castlingRank = 2
castlingKingsideFile = h
castlingQueensideFile = d
castlingRookKingsideFile = i
castlingRookQueensideFile = b
[omicron:troitzky]
maxFile = 12
customPiece1 = c:WAD
customPiece2 = w:CF
promotionRank = 9
promotionPieceTypes = nbrqcw
castling = true
castlingRank = 2
castlingKingsideFile = i
castlingQueensideFile = e
[wolf:nocastle]
maxRank = 10
archbishop = f
chancellor = w
customPiece1 = s:fKifmnD
customPiece2 = n:NN
customPiece3 = e:QNN
startFen = qwfrbbnk/pssppssp/1pp2pp1/8/8/8/8/1PP2PP1/PSSPPSSP/KNBBRFWQ
promotionRank = 10
promotionPawnTypes = sp
nMoveRuleTypes = sp
promotionPieceTypes = brqfw
promotedPieceType = p:e
doubleStepRegionWhite = *2 b3 c3 f3 g3
doubleStepRegionBlack = *9 b8 c8 f8 g8

[mini:minishogi]
[judkins:gorogoro]
maxFile = 6
shogiKnight = n
startFen = rbnsgk/5p/6/6/P5/KGSNBR
promotedPieceType = n:g
[euroshogi:gorogoro]
maxFile = 8
maxRank = 8
customPiece1 = n:fNsW
startFen = 1nbgkgn1/1r4b1/pppppppp/8/8/PPPPPPPP/1B4R1/1NGKGBN1
promotionRegionWhite = *6 *7 *8
promotionRegionBlack = *1 *2 *3
promotedPieceType = n:g
mandatoryPiecePromotion = true
[shogi:judkins]
maxFile = 9
maxRank = 9
lance = l
startFen = lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL
promotionRegionWhite = *7 *8 *9
promotionRegionBlack = *1 *2 *3
promotedPieceType = l:g
[checkshogi:shogi]
checkCounting = true
[shoshogi:shogi]
commoner = k
customPiece1 = e:FfsW
startFen = lnsgkgsnl/1r2e2b1/ppppppppp/9/9/9/PPPPPPPPP/1B2E2R1/LNSGKGSNL
promotedPieceType = e:k
capturesToHand = false
pieceDrops = false
castlingKingPiece = k
extinctionPieceTypes = k
extinctionPseudoRoyal = true
extinctionValue = loss
[okisakishogi:gorogoro]
maxFile = 10
maxRank = 10
knight = n
queen = q
customPiece1 = l:vR
startFen = lnsgkqgsnl/1r6b1/pppppppppp/10/10/10/10/PPPPPPPPPP/1B6R1/LNSGQKGSNL
promotionRank = 8
promotedPieceType = l:g n:g
[kyotoshogi:shogi]
maxFile = 5
maxRank = 5
startFen = p+nks+l/5/5/5/+LSK+NP
promotionRegionWhite = *1 *2 *3 *4 *5 *6 *7 *8 *9 *10
promotionRegionBlack = *1 *2 *3 *4 *5 *6 *7 *8 *9 *10
promotedPieceType = p:r s:b b:- r:-
mandatoryPiecePromotion = true
pieceDemotion = true
dropPromoted = true
dropNoDoubled = -
shogiPawnDropMateIllegal = false
immobilityIllegal = false
[micro:kyotoshogi]
maxFile = 4
startFen = kb+r+l/p3/4/3P/+L+RBK
promotedPieceType = p:n l:s b:g r:g s:- n:-
piecePromotionOnCapture = true
[dobutsu:gorogoro]
maxFile = 3
maxRank = 4
shogiPawn = c
fers = e
wazir = g
gold = h
commoner = l
silver = -
bishop = -
rook = -
bers = -
king = -
startFen = gle/1c1/1C1/ELG
promotionRegionWhite = *4
promotionRegionBlack = *1
mandatoryPiecePromotion = true
immobilityIllegal = false
dropNoDoubled = -
shogiPawnDropMateIllegal = false
perpetualCheckIllegal = false
extinctionPieceTypes = l
extinctionValue = loss
flagPiece = l
flagRegionWhite = *4
flagRegionBlack = *1
flagPieceSafe = true
[yarishogi]
maxFile = 7
maxRank = 9
shogiPawn = p
rook = l
customPiece1 = n:fRfN
customPiece2 = b:fRfF
customPiece3 = r:fsR
customPiece4 = g:WfFbR
customPiece5 = s:fKbR
king = k
startFen = rnnkbbr/7/ppppppp/7/7/7/PPPPPPP/7/RBBKNNR
castling = false
doubleStep = false
promotedPieceType = p:s n:g b:g r:l
promotionRegionWhite = *7 *8 *9
promotionRegionBlack = *1 *2 *3
immobilityIllegal = true
capturesToHand = true
pieceDrops = true
dropNoDoubled = p
stalemateValue = loss
perpetualCheckIllegal = true
nMoveRule = 0
[torishogi:yarishogi]
maxRank = 7
shogiPawn = s
customPiece1 = f:FfsW
customPiece2 = c:FvW
customPiece3 = l:fRrbBlbF
customPiece4 = r:fRlbBrbF
customPiece5 = p:fDbF
customPiece6 = g:fAbD
customPiece7 = e:KfBbRbF2
startFen = rpckcpl/3f3/sssssss/2s1S2/SSSSSSS/3F3/LPCKCPR
promotedPieceType = s:g f:e c:- l:-
promotionRegionWhite = *6 *7
promotionRegionBlack = *1 *2
mandatoryPiecePromotion = true
dropNoDoubledCount = 2
shogiPawnDropMateIllegal = true
nFoldRule = 4
nFoldValue = win

[minixiangqi]
maxFile = 7
maxRank = 7
soldier = p
horse = n
cannon = c
rook = r
king = k:W
sanLetters = n:h
startFen = rcnkncr/p1ppp1p/7/7/7/P1PPP1P/RCNKNCR
mobilityRegionWhiteKing = c1 c2 c3 d1 d2 d3 e1 e2 e3
mobilityRegionBlackKing = c5 c6 c7 d5 d6 d7 e5 e6 e7
castling = false
doubleStep = false
flyingGeneral = true
stalemateValue = loss
perpetualCheckIllegal = true
[xiangqi:minixiangqi]
maxFile = 9
maxRank = 10
fers = a
elephant = b
sanLetters = b:e
startFen = rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR
mobilityRegionWhiteKing = d1 d2 d3 e1 e2 e3 f1 f2 f3
mobilityRegionWhiteFers = d1 d2 d3 e1 e2 e3 f1 f2 f3
mobilityRegionWhiteElephant = *1 *2 *3 *4 *5
mobilityRegionBlackKing = d8 d9 d10 e8 e9 e10 f8 f9 f10
mobilityRegionBlackFers = d8 d9 d10 e8 e9 e10 f8 f9 f10
mobilityRegionBlackElephant = *6 *7 *8 *9 *10
soldierPromotionRank = 6
chasingRule = axf
[manchu:xiangqi]
banner = m
startFen = rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/9/9/M1BAKAB2
chasingRule = none
[supply:xiangqi]
pieceDrops = true
dropChecks = false
dropRegionWhite = *1 *2 *3 *4 *5
dropRegionBlack = *6 *7 *8 *9 *10
mobilityRegionWhiteFers = d1 d3 e2 f1 f3
mobilityRegionWhiteElephant = a3 c1 c5 e3 g1 g5 i3
mobilityRegionWhiteSoldier = *6 *7 *8 *9 *10 a4 a5 c4 c5 e4 e5 g4 g5 i4 i5
mobilityRegionBlackFers = d8 d10 e9 f8 f10
mobilityRegionBlackElephant = a8 c6 c10 e8 g6 g10 i8
mobilityRegionBlackSoldier = *1 *2 *3 *4 *5 a6 a7 c6 c7 e6 e7 g6 g7 i6 i7
chasingRule = none
twoBoards = true
[janggicasual:xiangqi]
wazir = a
janggiElephant = b
janggiCannon = c
sanLetters = b:e
startFen = rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR
mobilityRegionWhiteWazir = d1 d2 d3 e1 e2 e3 f1 f2 f3
mobilityRegionBlackWazir = d8 d9 d10 e8 e9 e10 f8 f9 f10
soldierPromotionRank = 1
flyingGeneral = false
chasingRule = none
diagonalLines = d1 d3 e2 f1 f3 d8 d10 e9 f8 f10
pass = true
[janggitraditional:janggicasual]
bikjangRule = true
[janggi:janggitraditional]
materialCounting = janggi
[janggimodern:janggicasual]
materialCounting = janggi
moveRepetitionIllegal = true
nFoldRule = 4
nMoveRule = 100

[clobber]
maxFile = 5
maxRank = 6
clobber = p
startFen = PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp
castling = false
doubleStep = false
stalemateValue = loss
[clobber10:clobber]
maxFile = 10
maxRank = 10
startFen = PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP/PpPpPpPpPp/pPpPpPpPpP
[breakthrough:clobber]
maxFile = 8
maxRank = 8
breakthrough = p
startFen = pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP
flagPiece = p
flagRegionWhite = *8
flagRegionBlack = *1
[jesonmor:clobber]
maxFile = 9
maxRank = 9
clobber = -
knight = n
startFen = nnnnnnnnn/9/9/9/9/9/9/9/NNNNNNNNN
flagPiece = n
flagRegion = e5
flagMove = true
[fox-and-hounds]
customPiece1 = h:fmF
customPiece2 = f:mF
startFen = 1h1h1h1h/8/8/8/8/8/8/4F3
stalemateValue = loss
flagPieceWhite = f
flagRegionWhite = *8
[joust]
customPiece1 = n:mN
startFen = 8/8/8/4n3/3N4/8/8/8
stalemateValue = loss
wallingRule = past
[snailtrail:joust]
maxFile = 7
maxRank = 7
customPiece1 = p:mK
startFen = 6p/7/7/7/7/7/P6
[isolation7x7:snailtrail]
startFen = 3p3/7/7/7/7/7/3P3
wallingRule = static
[isolation:isolation7x7]
maxFile = 6
maxRank = 8
startFen = 3p2/6/6/6/6/6/6/2P3
[amazons:joust]
maxFile = 10
maxRank = 10
customPiece1 = q:mQ
startFen = 3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3
wallingRule = arrow
[flipersi:clobber]
maxFile = 8
maxRank = 8
immobile = p
startFen = 8/8/8/8/8/8/8/8[PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPpppppppppppppppppppppppppppppppp]
pieceDrops = true
stalematePieceCount = true
enclosingDrop = reversi
enclosingDropStart = d4 d5 e4 e5
flipEnclosedPieces = reversi
materialCounting = unweighted
adjudicateFullBoard = true
[flipello:flipersi]
startFen = 8/8/8/3pP3/3Pp3/8/8/8[PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPpppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp]
passOnStalemate = true
[flipello10:flipello]
maxFile = 10
maxRank = 10
startFen = 10/10/10/10/4pP4/4Pp4/10/10/10/10[PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPpppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp]
enclosingDropStart = e5 e6 f5 f6
[ataxx:flipello]
maxFile = 7
maxRank = 7
customPiece1 = p:mDmNmA
startFen = P5p/7/7/7/7/7/p5P
enclosingDrop = ataxx
enclosingDropStart = -
flipEnclosedPieces = ataxx
freeDrops = true
nMoveRule = 0
)";

}  // namespace

std::string_view built_in_sections() {
    return sections;
}

}  // namespace nihilo::fairy
