// The rules, compiled to tables.
#pragma once

#include "games/fairy/position.h"

namespace nihilo::fairy {

struct Tables {
    Spec spec;
};

}  // namespace nihilo::fairy
