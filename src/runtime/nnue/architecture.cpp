#include "nnue/architecture.h"

#include <array>

#include "core/text.h"
#include "nnue/heads.h"

namespace nihilo {
namespace {

constexpr std::array<std::string_view, 4> family_names{"psq", "psqhm", "halfkav2hm", "halfkp"};

std::optional<int> number_within(std::string_view text, int low, int high, int step = 1) {
    const auto number = text.starts_with('+') ? std::nullopt : parse_integer(text);
    if (!number || *number < low || *number > high || *number % step != 0) return std::nullopt;
    return static_cast<int>(*number);
}

Problem parse_features(std::string_view word, FeatureSet& features) {
    for (int i = family_names.size() - 1; i >= 0; --i) {  // Backwards, since "psq" begins "psqhm".
        if (!word.starts_with(family_names[i])) continue;
        features.family = static_cast<FeatureFamily>(i);
        const std::string_view count = word.substr(family_names[i].size());
        if (count.empty()) {
            features.king_buckets = features.family == FeatureFamily::halfkav2hm ? max_king_buckets : 1;
            return std::nullopt;
        }
        if (features.family == FeatureFamily::halfkp || !parse_integer(count)) break;
        const auto buckets = number_within(count, 1, max_king_buckets);
        if (!buckets) return Error{"the king buckets in " + quote(word) + " must number from 1 to 32"};
        features.king_buckets = *buckets;
        return std::nullopt;
    }
    return Error{"unknown features " + quote(word) + "; use psq, psqhm, halfkav2hmN or halfkp"};
}

/// Sets the head that has this word, and that has hidden layers just if the architecture does.
bool choose_head(std::string_view word, Architecture& architecture) {
    for (std::size_t i = 0; i < head_types.size(); ++i) {
        if (head_types[i].word != word || head_types[i].has_hidden_layers == architecture.hidden.empty())
            continue;
        architecture.head = static_cast<int>(i);
        return true;
    }
    return false;
}

Problem parse_option(std::string_view word, Architecture& architecture) {
    if (word == "anti" && !architecture.antisymmetric) {
        architecture.antisymmetric = true;
    } else if (word == "stm" && !architecture.mover_input) {
        architecture.mover_input = true;
    } else if (word == "attacks" && !architecture.features.attacks) {
        architecture.features.attacks = true;
    } else if (word.starts_with("out") && architecture.output_buckets == 1) {
        const auto buckets = number_within(word.substr(3), 1, max_output_buckets);
        if (!buckets) return Error{"the output buckets in " + quote(word) + " must number from 1 to 16"};
        architecture.output_buckets = *buckets;
    } else if (word.empty() || !head_types[architecture.head].word.empty() ||
               !choose_head(word, architecture)) {
        return Error{"unknown or repeated option " + quote(word) +
                     "; the options are outN, anti, stm, attacks, and after hidden layers pair"};
    }
    return std::nullopt;
}

Problem parse_words(const std::vector<std::string_view>& words, Architecture& architecture) {
    if (Problem problem = parse_features(words[0], architecture.features)) return problem;
    const auto width = words.size() < 2 ? std::nullopt : number_within(words[1], 16, max_width, width_step);
    if (!width) return Error{"the features must be followed by a width from 16 to 2048, in steps of 16"};
    architecture.width = *width;

    std::size_t next = 2;
    for (; next < words.size() && parse_integer(words[next]); ++next) {
        const auto size = number_within(words[next], 8, max_hidden_size, 8);
        if (!size) return Error{"a hidden layer has 8 to 64 units, in steps of 8, not " + quote(words[next])};
        if (architecture.hidden.size() == max_hidden_layers) return Error{"at most two hidden layers fit"};
        architecture.hidden.push_back(*size);
    }
    choose_head("", architecture);
    for (; next < words.size(); ++next) {
        if (Problem problem = parse_option(words[next], architecture)) return problem;
    }
    if (architecture.mover_input && !architecture.antisymmetric) {
        return Error{"stm needs anti, since the other heads already know whose move it is"};
    }
    return head_types[architecture.head].check_shape(architecture);
}

}  // namespace

Result<Architecture> parse_architecture(std::string_view text) {
    Architecture architecture;
    if (const Problem problem = parse_words(split(trim(text), '-'), architecture)) {
        return Error{"architecture " + quote(text) + ": " + problem->message};
    }
    return architecture;
}

std::string to_string(const Architecture& architecture) {
    const FeatureSet& features = architecture.features;
    std::string text(family_names[static_cast<int>(features.family)]);
    if (features.king_buckets > 1 || features.family == FeatureFamily::halfkav2hm) {
        text += std::to_string(features.king_buckets);
    }
    text += "-" + std::to_string(architecture.width);
    for (const int size : architecture.hidden) text += "-" + std::to_string(size);
    if (const std::string_view word = head_types[architecture.head].word; !word.empty())
        (text += '-') += word;
    if (architecture.output_buckets > 1) text += "-out" + std::to_string(architecture.output_buckets);
    if (architecture.antisymmetric) text += "-anti";
    if (architecture.mover_input) text += "-stm";
    if (features.attacks) text += "-attacks";
    return text;
}

}  // namespace nihilo
