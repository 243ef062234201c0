// The keys with which `bootstrap` and `report` say that a game is trivial.
#pragma once

#include "cli/answer.h"
#include "report/triviality.h"

namespace nihilo {

inline void set_triviality(Answer& answer, const Triviality& trivial) {
    answer.set_text("trivial", outcome_word(trivial.outcome));
    answer.set_text("trivial_by", trivial.proved ? "proof" : "results");
    answer.set_text("trivial_evidence", trivial.text);
}

}  // namespace nihilo
