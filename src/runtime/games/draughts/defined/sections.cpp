#include "games/draughts/defined/kind.h"

namespace nihilo::draughts {

/// The first five have the rules of the games in variant.h, for other sections to inherit from.
std::string_view built_in_sections() {
    return R"([english]
firstMove = black
notation = numeric
menCaptureBackward = false
flyingKings = false
capturePriority = none
nMoveRule = 40

[international]
maxFile = 10
maxRank = 10
notation = numeric
winPoints = 2
endingDraws = international

[brazilian]
nMoveRule = 15
endingDraws = russian

[russian:brazilian]
captureSign = :
crowning = inPassing
capturePriority = none

[turkish]
board = orthogonal
emptyRows = 1
menCaptureBackward = false
removeAtOnce = true
endingDraws = turkish

[italian]
title = Italian draughts
recordVariant = 22
darkA1 = false
notation = numeric
menCaptureBackward = false
menCaptureKings = false
flyingKings = false
capturePriority = pieces byKing kings earlyKings
nMoveRule = 40

[spanish]
title = Spanish draughts
recordVariant = 24
darkA1 = false
notation = numeric
firstSquare = bottomRight
menCaptureBackward = false
capturePriority = pieces kings
nMoveRule = 20

[pool]
title = Pool checkers
recordVariant = 23
firstMove = black
notation = numeric
capturePriority = none
nMoveRule = 30
kingsAgainstKing = 0 0 13

[frisian]
title = Frisian draughts
recordVariant = 40
maxFile = 10
maxRank = 10
notation = numeric
orthogonalCaptures = true
capturePriority = value byKing
kingMoveLimit = 3
nMoveRule = 50
nFoldRule = 0
kingsAgainstKing = 2 7

[antidraughts:international]
title = Antidraughts
recordVariant = 98
hubName = losing
goal = giveaway
nMoveRule = 50
endingDraws = none
)";
}

}  // namespace nihilo::draughts
