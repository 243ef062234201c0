// The transposition table (TT): what the search has already found out about positions. All its threads share
// it without locks, since an entry is one word. A clash of keys can pair a position with another's entry, so
// a stored move is checked before use.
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
    int depth = 0;
    Bound bound = Bound::none;
    bool was_pv = false;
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
    [[gnu::always_inline]] TableEntry probe(std::uint64_t hash, Ply ply) const {
        for (const std::uint64_t& word : clusters_[index_of(hash)].words) {
            const Slot slot = load(word);
            if (slot.key != key_of(hash)) continue;
            return {slot.move, shift_mate(Score(slot.score), -ply), slot.depth,
                    static_cast<Bound>(slot.flags & 3), (slot.flags & 4) != 0};
        }
        return {};
    }

    void store(std::uint64_t hash, Ply ply, const TableEntry& entry) {
        std::uint64_t& word = word_for(clusters_[index_of(hash)], key_of(hash));
        MoveHandle move = entry.move;
        if (const Slot old = load(word); old.key == key_of(hash)) {
            if (entry.bound != Bound::exact && old.flags >> 3 == age_ && entry.depth + 4 <= old.depth) return;
            if (move == MoveHandle::none) move = old.move;
        }
        const int flags = static_cast<int>(entry.bound) | (entry.was_pv ? 4 : 0) | age_ << 3;
        const Slot slot{key_of(hash), move, static_cast<std::int16_t>(shift_mate(entry.score, ply).value),
                        static_cast<std::uint8_t>(entry.depth), static_cast<std::uint8_t>(flags)};
        __atomic_store_n(&word, std::bit_cast<std::uint64_t>(slot), __ATOMIC_RELAXED);
    }

    /// How many entries in a thousand the current search wrote, from a sample.
    int permille_used() const {
        const std::size_t sample = std::min<std::size_t>(clusters_.size(), 250);
        std::size_t used = 0;
        for (std::size_t i = 0; i < sample; ++i) {
            for (const std::uint64_t& word : clusters_[i].words) {
                const Slot slot = load(word);
                used += slot.key != 0 && slot.flags >> 3 == age_ ? 1 : 0;
            }
        }
        return static_cast<int>(used * 1000 / (sample * ways));
    }

private:
    static constexpr int ways = 4;
    static constexpr int age_mask = 31;

    struct Slot {
        std::uint16_t key;
        MoveHandle move;
        std::int16_t score;
        std::uint8_t depth;
        std::uint8_t flags;  ///< Bits 0-1 the bound, bit 2 `was_pv`, then the age.
    };
    struct alignas(32) Cluster {
        std::array<std::uint64_t, ways> words{};
    };

    static Slot load(const std::uint64_t& word) {
        return std::bit_cast<Slot>(__atomic_load_n(&word, __ATOMIC_RELAXED));
    }

    std::size_t index_of(std::uint64_t hash) const {
        return static_cast<std::size_t>((hash >> 32) * clusters_.size() >> 32);
    }
    /// Never 0, which marks an empty way.
    static std::uint16_t key_of(std::uint64_t hash) {
        return std::max<std::uint16_t>(static_cast<std::uint16_t>(hash), 1);
    }

    /// The way that has this key, or else the shallowest and oldest.
    std::uint64_t& word_for(Cluster& cluster, std::uint16_t key) const {
        std::uint64_t* weakest = cluster.words.data();
        int least_worth = 1000;
        for (std::uint64_t& word : cluster.words) {
            const Slot slot = load(word);
            if (slot.key == key || slot.key == 0) return word;
            const int worth = slot.depth - 4 * ((age_ - (slot.flags >> 3)) & age_mask);
            weakest = worth < least_worth ? &word : weakest;
            least_worth = std::min(worth, least_worth);
        }
        return *weakest;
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
