#pragma once

#include "run/stage.h"
