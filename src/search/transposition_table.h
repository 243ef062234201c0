// What the search has already found out about positions, shared by all its threads without locks. A race
// or a clash of keys can pair a position with another's entry, so a stored move is checked before use.
#pragma once

#include <array>
#include <bit>

#include "core/aligned.h"
#include "games/game.h"

namespace nihilo {

enum class Bound : std::uint8_t { none, upper, lower, exact };

/// Whether a score with this bound settles on which side of `threshold` the true score lies.
constexpr bool settles(Bound bound, Score score, Score threshold) {
    return bound == Bound::exact || bound == (score >= threshold ? Bound::lower : Bound::upper);
}

struct TableEntry {
    MoveHandle move = MoveHandle::none;
    Score score = no_score;
    Score evaluation = no_score;  ///< Static, and uncorrected.
    int depth = 0;
    Bound bound = Bound::none;
    bool was_principal = false;
};

class TranspositionTable {
public:
    explicit TranspositionTable(std::size_t bytes)
        : clusters_(std::clamp<std::size_t>(bytes / sizeof(Cluster), 1, UINT32_MAX)) {}

    void clear() {
        std::fill(clusters_.begin(), clusters_.end(), Cluster{});
        age_ = 0;
    }
    /// Entries of earlier searches give way first.
    void begin_search() { age_ = (age_ + 1) & age_mask; }

    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&clusters_[index_of(hash)]); }

    /// An empty entry if there is none.
    TableEntry probe(std::uint64_t hash, Ply ply) const {
        const Cluster& cluster = clusters_[index_of(hash)];
        for (int i = 0; i < ways; ++i) {
            if (load(cluster.keys[i]) != key_of(hash)) continue;
            const auto slot = std::bit_cast<Slot>(load(cluster.slots[i]));
            return {slot.move,  shift_mate(Score(slot.score), -ply), Score(slot.evaluation),
                    slot.depth, static_cast<Bound>(slot.flags & 3),  (slot.flags & 4) != 0};
        }
        return {};
    }

    void store(std::uint64_t hash, Ply ply, const TableEntry& entry) {
        Cluster& cluster = clusters_[index_of(hash)];
        const int way = way_for(cluster, key_of(hash));
        MoveHandle move = entry.move;
        if (load(cluster.keys[way]) == key_of(hash)) {
            const auto old = std::bit_cast<Slot>(load(cluster.slots[way]));
            if (entry.bound != Bound::exact && old.flags >> 3 == age_ && entry.depth + 4 <= old.depth) return;
            if (move == MoveHandle::none) move = old.move;
        }
        const int flags = static_cast<int>(entry.bound) | (entry.was_principal ? 4 : 0) | age_ << 3;
        const Slot slot{move, static_cast<std::int16_t>(shift_mate(entry.score, ply).value),
                        static_cast<std::int16_t>(entry.evaluation.value),
                        static_cast<std::uint8_t>(entry.depth), static_cast<std::uint8_t>(flags)};
        __atomic_store_n(&cluster.slots[way], std::bit_cast<std::uint64_t>(slot), __ATOMIC_RELAXED);
        __atomic_store_n(&cluster.keys[way], key_of(hash), __ATOMIC_RELAXED);
    }

    /// How many entries in a thousand the current search wrote, from a sample.
    int permille_used() const {
        const std::size_t sample = std::min<std::size_t>(clusters_.size(), 333);
        std::size_t used = 0;
        for (std::size_t i = 0; i < sample; ++i) {
            for (int way = 0; way < ways; ++way) {
                const auto slot = std::bit_cast<Slot>(load(clusters_[i].slots[way]));
                used += load(clusters_[i].keys[way]) != 0 && slot.flags >> 3 == age_ ? 1 : 0;
            }
        }
        return static_cast<int>(used * 1000 / (sample * ways));
    }

private:
    static constexpr int ways = 3;
    static constexpr int age_mask = 31;

    struct Slot {
        MoveHandle move;
        std::int16_t score;
        std::int16_t evaluation;
        std::uint8_t depth;
        std::uint8_t flags;  ///< Bits 0-1 the bound, bit 2 `was_principal`, then the age.
    };
    struct alignas(32) Cluster {
        std::array<std::uint64_t, ways> slots{};
        std::array<std::uint16_t, ways> keys{};
    };

    template <class T>
    static T load(const T& shared) {
        return __atomic_load_n(&shared, __ATOMIC_RELAXED);
    }

    std::size_t index_of(std::uint64_t hash) const {
        return static_cast<std::size_t>((hash >> 32) * clusters_.size() >> 32);
    }
    /// Never 0, which marks an empty way.
    static std::uint16_t key_of(std::uint64_t hash) {
        return std::max<std::uint16_t>(static_cast<std::uint16_t>(hash), 1);
    }

    /// The way that has this key, or else the shallowest and oldest.
    int way_for(const Cluster& cluster, std::uint16_t key) const {
        int weakest = 0;
        int least_worth = 1000;
        for (int i = 0; i < ways; ++i) {
            const std::uint16_t held = load(cluster.keys[i]);
            if (held == key || held == 0) return i;
            const auto slot = std::bit_cast<Slot>(load(cluster.slots[i]));
            const int worth = slot.depth - 4 * ((age_ - (slot.flags >> 3)) & age_mask);
            weakest = worth < least_worth ? i : weakest;
            least_worth = std::min(worth, least_worth);
        }
        return weakest;
    }

    /// A stored mate counts plies from its own position, not from the root.
    static Score shift_mate(Score score, Ply ply) {
        if (!is_mate(score)) return score;
        return score > draw_score ? std::min(score + Score(ply.value), mate_score)
                                  : std::max(score - Score(ply.value), -mate_score);
    }

    AlignedVector<Cluster> clusters_;
    int age_ = 0;
};

}  // namespace nihilo
