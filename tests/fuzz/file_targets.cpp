#include <algorithm>
#include <cstring>

#include "data/book.h"
#include "data/foreign_networks.h"
#include "data/game_text.h"
#include "data/games_file.h"
#include "data/overlap.h"
#include "data/packing.h"
#include "fuzz/targets.h"
#include "nnue/network_file.h"
#include "run/log.h"
#include "run/recipe.h"
#include "run/stage.h"
#include "search/engine.h"
#include "system/errors.h"
#include "train/checkpoint.h"

namespace nihilo::fuzz {
namespace {

std::string as_text(const Bytes& bytes) {
    return {bytes.begin(), bytes.end()};
}

/// The byte after the game picks the format.
const Format& take_format(ByteReader& input) {
    return all_formats()[input.get<std::uint8_t>() % all_formats().size()];
}

Bytes file_input(const Rules& game, const Format& format, const Bytes& content) {
    return input_for(game, static_cast<char>(&format - all_formats().data()) + as_text(content));
}

std::uint32_t u32_at(const std::string& file, std::size_t offset) {
    std::uint32_t value = 0;
    if (offset + 4 <= file.size()) std::memcpy(&value, &file[offset], 4);
    return value;
}

/// Writes the checksum of the bytes from `first` to `last` after them. Without it, no mutation would get far.
void reseal(std::string& file, std::size_t first, std::size_t last) {
    if (last + 4 > file.size()) return;
    const std::uint32_t sum = checksum({reinterpret_cast<const std::uint8_t*>(&file[first]), last - first});
    std::memcpy(&file[last], &sum, 4);
}

void reseal_network(std::string& file) {
    if (file.size() < 24) return;
    const std::uint64_t size = file.size();
    std::memcpy(&file[12], &size, 8);
    reseal(file, 0, file.size() - 4);
}

void reseal_games(std::string& file) {
    const std::uint32_t version = u32_at(file, 8);
    std::size_t header = 17 + std::size_t{u32_at(file, 12)};
    if (version < 3) {
        header += version == 2 ? 8 : 0;
        reseal(file, 0, header);
    } else {  // Rules are left alone. They have their own target, and each new set would stay in memory.
        header += 5 + u32_at(file, header - 1);
        header += header <= file.size() && file[header - 1] != 0 ? 8 : 0;
    }
    for (std::size_t block = header + 4; block + 20 <= file.size();) {
        const std::size_t end = block + 20 + u32_at(file, block + 4);
        reseal(file, block, block + 16);
        reseal(file, block + 20, end);
        block = end + 4;
    }
}

bool parse_network(ByteSpan bytes) {
    ByteReader input(bytes);
    const Rules& game = take_game(input);
    const Format& format = take_format(input);
    if (format.content != Content::network) return false;
    std::string file = take_rest(input);
    if (format.name == "nnue") reseal_network(file);
    const Network network = read_network_as(scratch_file(file), format);
    insist(require(load_network(save_network(network))) == network, "a network survives saving");

    Evaluation evaluation = require(evaluation_by(network, game));
    const auto board = random_game(game, 4, 10);
    const Score score = Engine(game, evaluation, 0).evaluate(*board);
    evaluation.kernels = available_kernels()[0];
    insist(Engine(game, evaluation, 0).evaluate(*board) == score, "the kernels agree");
    return true;
}

std::vector<Bytes> network_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        for (const char* shape : {"psq-16", "psq-16-out2", "psq-16-anti-stm", "psq-16-8-8",
                                  "psq-64-16-16-pair", "halfkav2hm1-16", "psq-16-attacks"}) {
            const Architecture architecture = require(parse_architecture(shape));
            const Result<FeatureMap> map = game->feature_map(architecture.features);
            if (!map || map->inputs() > (architecture.features.attacks ? 1100 : 1000)) continue;
            const Network network =
                random_network(game->info().label(), architecture, map->inputs(), Random(5));
            for (const Format& format : all_formats()) {
                const bool fits =
                    format.name == "nnue" || (format.name == "quantised.bin" && !architecture.mover_input &&
                                              !architecture.features.attacks && architecture.hidden.empty());
                if (format.content != Content::network || format.check_holds(*game) || !fits) continue;
                const Path path = scratch_file("");
                write_network_as(path, format, network);
                seeds.push_back(file_input(*game, format, read_file(path)));
            }
        }
    }
    return seeds;
}

bool parse_training_state(ByteSpan bytes) {
    ByteReader input(bytes);
    const Rules& game = take_game(input);
    std::string file = take_rest(input);
    if (file.size() >= 4) reseal(file, 0, file.size() - 4);
    const Bytes saved = save_checkpoint(load_checkpoint(game, Bytes(file.begin(), file.end())));
    insist(save_checkpoint(load_checkpoint(game, saved)) == saved, "a training state survives saving");
    return true;
}

std::vector<Bytes> training_state_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        for (const char* shape : {"psq-16-anti-stm", "psq-16-8-out2"}) {
            const Model model(*game, require(parse_architecture(shape)));
            if (model.map.inputs() <= 200) seeds.push_back(input_for(*game, as_text(save_checkpoint(model))));
        }
    }
    return seeds;
}

bool parse_data(ByteSpan bytes) {
    ByteReader input(bytes);
    const Rules& game = take_game(input);
    const Format& format = take_format(input);
    std::string content = take_rest(input);
    if (format.name == "games") reseal_games(content);
    const std::vector<GameRecord> records = records_in(content, format.name, game);
    if (!unpacker_for(Bytes(content.begin(), content.end()))) {
        insist(
            std::ranges::equal(records, records_in(samples::gzip(content), format.name, game), same_record),
            "compression changes nothing");
    }
    return true;
}

std::vector<Bytes> data_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        const auto board = random_game(*game, 6, 12);
        const GameRecord record{board->rewound()->pack(),
                                {board->moves().begin(), board->moves().end()},
                                std::vector<std::int16_t>(board->moves().size(), 25)};
        const GameRecord lone{
            board->pack(), {board->legal_moves().front()}, {-40}, Outcome::first_wins, true};
        for (const Format& format : all_formats()) {
            if (format.content == Content::network || format.check_holds(*game)) continue;
            Bytes content;
            if (format.encode != nullptr) {
                // A binpack cannot hold Chess960's castling.
                if (format.encode(*game, format.content == Content::games ? record : lone, content)) continue;
            } else {
                const Path path = scratch_file("");
                GamesWriter writer(path, *game, Origin::zero, 9);
                writer.add(record);
                writer.add(lone);
                writer.finish();
                content = read_file(path);
            }
            seeds.push_back(file_input(*game, format, content));
        }
    }
    return seeds;
}

/// The byte after the game picks a book, a recipe or a run's log.
bool parse_book_or_recipe(ByteSpan bytes) {
    ByteReader input(bytes);
    const Rules& game = take_game(input);
    const int kind = input.get<std::uint8_t>() % 3;
    const std::string text = take_rest(input);
    const Path path = scratch_file(text);
    if (kind == 2) {
        const std::string saved = to_json_lines(parse_log(text, "log"));
        insist(to_json_lines(parse_log(saved, "log")) == saved, "a log survives saving");
    } else if (kind == 0) {
        const Book book = open_book(path, game);
        for (std::size_t i = 0; i < book.size(); ++i)
            insist(!book[i]->verdict().over(), "an opening is not over");
    } else {
        const Recipe recipe = load_recipe(game, path.string());
        insist(load_recipe(game, scratch_file(recipe.to_toml()).string()).flattened() == recipe.flattened(),
               "a recipe survives saving");
        stages_of(recipe, game);
    }
    return true;
}

std::vector<Bytes> book_and_recipe_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        const std::string move = game->start()->move_text(game->start()->legal_moves()[0], Notation::plain);
        seeds.push_back(input_for(*game, '\0' + random_game(*game, 7, 4)->position_text(Notation::plain) +
                                             "\r\n# a note\nstartpos moves " + move + "\n"));
        seeds.push_back(input_for(*game, '\0' + write_game(*random_game(*game, 7, 4), {})));
        seeds.push_back(input_for(*game,
                                  "\1base = \"distill\"\n[round]\npositions = \"2k\"\nmix = [1, 0.5]\n"
                                  "[[step]]\nat_generation = 2\ntrain.skip_noisy = false\n"));
    }
    const RunLog log{.rounds = {{.round = 1, .generation = 1, .games = 5, .files = {"a.games"}}},
                     .gates = {{.generation = 1,
                                .tally = {.round = 1, .llr_path = {{1, 0.5}}},
                                .verdict = SprtVerdict::accept}}};
    seeds.push_back(input_for(*all_games()[0], "\2" + to_json_lines(log)));
    return seeds;
}

}  // namespace

std::vector<Target> file_targets() {
    return {{"networks", parse_network, network_seeds},
            {"training_state", parse_training_state, training_state_seeds},
            {"data", parse_data, data_seeds},
            {"books_and_recipes", parse_book_or_recipe, book_and_recipe_seeds}};
}

}  // namespace nihilo::fuzz
