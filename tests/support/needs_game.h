// Skips a test whose game was left out of the build.
#pragma once

#include <gtest/gtest.h>

#include "games/rules.h"

#define NIHILO_NEEDS_GAME(name) \
    if (!nihilo::find_game(name)) GTEST_SKIP() << (name) << " is not in this build"
