// AdamW with weight clipping. A feature row that a batch did not touch takes no step and does not age.
#pragma once

#include "train/backprop.h"

namespace nihilo {

/// Turns off Adam's correction for young rows, which makes the first few hundred steps up to six times as
/// long. Random weights have nothing to lose by that, and learn sooner. Trained ones would be disturbed.
void start_boldly(Model& model);

/// One thread's share of the optimiser's steps. No two threads own the same weight.
///
/// The common steps tie a plane's rows together, so planes are shared out by columns, and all else by rows.
class Optimiser {
public:
    /// There is one Backprop for each thread. Every thread makes its Optimiser before any of them steps.
    Optimiser(Model& model, std::span<const Backprop> passes, int thread, const TrainSettings& settings);

    /// On the sum of all threads' gradients.
    void step(double rate);

private:
    using Gradients = std::vector<const float*>;

    struct Columns {
        int first = 0;
        int count = 0;
    };

    /// Some columns of a plane. Adam counts steps by the row, and the part with the first column keeps that
    /// count in the model. Any other part counts along, in copies of its own.
    struct PlanePart {
        int plane = 0;
        Columns columns;
        std::vector<Tensor::Age> square_ages;
        std::vector<Tensor::Age> common_ages;
    };

    void step_features();
    void step_layers();
    void step_plane(PlanePart& part);
    template <class GradientOf>
    void step_rows(Tensor& tensor, int first, int end, double share, float kept, float limit,
                   GradientOf gradient_of);
    template <class GradientOf>
    const Gradients& gather(int row, int first_column, GradientOf gradient_of);
    void step_row(Tensor& tensor, int row, Columns columns, Tensor::Age& age, const Gradients& gradients,
                  double share, float kept, float limit) const;
    /// What weight decay leaves of a weight.
    float decay(double share) const { return static_cast<float>(1 - rate_ * share * settings_.weight_decay); }

    const VectorLoops& loops_ = vector_loops();
    Model& model_;
    std::span<const Backprop> passes_;
    int thread_;
    const TrainSettings& settings_;
    double rate_ = 0;
    std::vector<PlanePart> parts_;
    Gradients gradients_;
    std::vector<Gradients> groups_;
};

}  // namespace nihilo
