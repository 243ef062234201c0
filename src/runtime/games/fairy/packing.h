// A position in the few bytes that data files store. docs/formats.md gives the layout, which never changes.
#pragma once

#include "core/bytes.h"
#include "core/result.h"
#include "games/description.h"
#include "games/fairy/spec.h"

namespace nihilo::fairy {

PackedPosition pack(const Spec& spec, const Setup& setup);

/// Any bytes are safe.
Result<Setup> unpack(const Spec& spec, ByteSpan bytes);

}  // namespace nihilo::fairy
