#include "nnue/refresh_cache.h"

#include <algorithm>
#include <utility>

namespace nihilo {

RefreshCache::RefreshCache(const Network& network, const FeatureMap& map, const Kernels& kernels)
    : network_(network),
      map_(map),
      kernels_(kernels),
      words_((map.piece_square_count() + 63) / 64),
      sets_(map.buckets * map.tables.size() * words_),
      wanted_(words_) {
    for (std::size_t entry = 0; entry < map.buckets * map.tables.size(); ++entry) {
        accumulators_.insert(accumulators_.end(), network.feature_biases.begin(),
                             network.feature_biases.end());
    }
}

void RefreshCache::refresh(std::int16_t* accumulator, FeatureMap::Perspective perspective,
                           const PieceSquares& piece_squares) {
    const int width = network_.architecture.width;
    const std::size_t entry = perspective.bucket * map_.tables.size() + perspective.table;
    for (const PieceSquare piece_square : piece_squares) wanted_[piece_square / 64] |= bit(piece_square % 64);

    using Rows = FixedList<Kernels::Row, PieceSquares::capacity>;
    const auto collect = [&](Rows& rows, int word, Bits members) {
        for (const int member : EachBit<>{members}) {
            const int input = map_.input(perspective, static_cast<PieceSquare>(word * 64 + member));
            if (input != FeatureMap::unused) rows.push_back(&network_.feature_weights[input * width]);
        }
    };
    Rows added;
    Rows removed;
    for (int word = 0; word < words_; ++word) {
        const Bits wanted = std::exchange(wanted_[word], 0);
        const Bits held = std::exchange(sets_[entry * words_ + word], wanted);
        collect(added, word, wanted & ~held);
        collect(removed, word, held & ~wanted);
    }

    std::int16_t* cached = &accumulators_[entry * width];
    kernels_.change_rows(cached, cached, added.begin(), added.size(), removed.begin(), removed.size(), width);
    std::copy_n(cached, width, accumulator);
}

}  // namespace nihilo
