#include "games/draughts/generator.h"

#include "games/draughts/captures.h"
#include "games/draughts/evaluation.h"
#include "games/draughts/play.h"
#include "games/draughts/steps.h"

namespace nihilo::draughts {
namespace {

template <class Source>
constexpr Generator generator_for(decltype(Generator::classical) evaluation) {
    return {.can_capture = can_capture<Source>,
            .add_captures = add_captures<Source>,
            .add_steps = add_steps<Source, Steps::all>,
            .add_crowning_steps = add_steps<Source, Steps::crowning>,
            .add_quiet_steps = add_steps<Source, Steps::quiet>,
            .count_steps = count_steps<Source>,
            .find_step = find_step<Source>,
            .play = play<Source>,
            .classical = evaluation};
}

template <const Variant& V>
constexpr Generator generator_of = generator_for<OneVariant<V>>(classical<V>);

}  // namespace

constexpr Generator general_generator = generator_for<AnyVariant>(material);
constexpr Generator english_generator = generator_of<english>;
constexpr Generator international_generator = generator_of<international>;
constexpr Generator brazilian_generator = generator_of<brazilian>;
constexpr Generator russian_generator = generator_of<russian>;
constexpr Generator turkish_generator = generator_of<turkish>;

}  // namespace nihilo::draughts
