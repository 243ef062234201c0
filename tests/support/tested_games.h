// The types of the games that the shared suites run on: those built in, and the examples.
#pragma once

#include <gtest/gtest.h>

#include "example_games.h"

namespace nihilo {

template <class... BuiltIn, class... Examples>
testing::Types<BuiltIn..., Examples...> as_test_types(GameList<BuiltIn...>, GameList<Examples...>);

using TestedGames = decltype(as_test_types(BuiltInGames{}, ExampleGames{}));

}  // namespace nihilo
