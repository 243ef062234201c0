#include "analysis/annotation.h"

#include "core/text.h"

namespace nihilo {

std::string annotated_game(const GameDocument& game, std::span<const Appraisal> appraisals,
                           std::string_view conditions) {
    const bool csa = game.rules().info().record_format == RecordFormat::csa;
    if (!appraisals.empty())
        return (csa ? annotated_csa : annotated_pgn_or_pdn)(game, appraisals, conditions);
    // Whoever joins the games puts a separator between them.
    std::string_view text = trim(game.text);
    if (csa && text.starts_with('/')) text = trim(text.substr(1));
    if (csa && text.ends_with("\n/")) text.remove_suffix(2);
    return std::string(text) + '\n';
}

}  // namespace nihilo
