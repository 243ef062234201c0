#include <fmt/core.h>

#include "analysis/annotation.h"
#include "cli/analysis_reporter.h"
#include "cli/commands.h"
#include "cli/reading.h"
#include "cli/terms.h"
#include "data/document_file.h"
#include "data/game_writer.h"
#include "players/nets.h"
#include "system/units.h"

namespace nihilo {
namespace {

Limits analysis_limits(const Arguments& arguments) {
    arguments.require_one_of({"--nodes", "--depth", "--movetime"});
    return {.depth = static_cast<int>(arguments.count("--depth", 1, max_depth).value_or(max_depth)),
            .hard_nodes = arguments.count("--nodes", 1, 1'000'000'000'000).value_or(unlimited),
            .hard_milliseconds = arguments.count("--movetime", 1, 86'400'000).value_or(unlimited)};
}

std::string conditions_text(const Arguments& arguments, const Limits& limits) {
    std::string text = fmt::format("depth {}", limits.depth);
    if (limits.hard_nodes != unlimited) text = fmt::format("{} nodes a move", limits.hard_nodes);
    if (limits.hard_milliseconds != unlimited) text = fmt::format("{} ms a move", limits.hard_milliseconds);
    if (arguments.has("--net"))
        text += " and " + without_reserved(Path(arguments.text("--net")).filename().string());
    return text;
}

/// Tells the user what cannot be analysed, and refuses a file with nothing that can.
ReadingReport check_games(const DocumentFile& file, const Arguments& arguments) {
    const std::string source = file.path.string();
    const Monitor monitor = arguments.monitor();
    ReadingLog log(source, "game", {.strict = arguments.has("--strict")});
    log.other_games_are_expected = true;
    for (const GameDocument& game : file.games) {
        if (game.mending)
            log.report.mended.add(fmt::format("line {}", game.mending->line), game.mending->text);
        if (game.is_readable()) log.keep();
        if (!game.fault) continue;
        const auto& [line, text] = game.fault->remark;
        if (game.is_readable() && !arguments.has("--strict")) {
            monitor.say(
                fmt::format("{}: line {}: {}. That game is analysed only up to there.", source, line, text));
        } else {
            log.skip(game.fault->cause, fmt::format("line {}", line), text);
        }
    }
    if (log.report.kept == 0) log.finish();
    for (const std::string& note : log.report.notes()) monitor.say(fmt::format("{}: {}", source, note));
    if (!file.is_utf8) {
        monitor.say(
            source +
            ": it is not UTF-8, so the summary may show some names wrongly. The games keep their encoding.");
    }
    return log.report;
}

std::shared_ptr<Journal> analysis_journal(const Arguments& arguments, const DocumentFile& file) {
    Terms terms = terms_of("analyse", arguments);
    terms.push_back({"the games' digest", fmt::format("{:08x}", file.checksum)});
    add_player_terms(terms, arguments, "--net");
    if (!arguments.has("--out")) return std::make_shared<Journal>(terms, arguments.monitor());
    return std::make_shared<Journal>(arguments.output(), terms, arguments.existing(), arguments.monitor());
}

void write_annotated(const Path& path, const DocumentFile& file, const Analysis& analysis,
                     std::string_view conditions) {
    OutputFile out(path);
    for (std::size_t i = 0; i < file.games.size(); ++i) {
        const GameDocument& game = file.games[i];
        const std::string text = annotated_game(game, analysis.appraisals(i), conditions);
        const bool csa = game.rules().info().record_format == RecordFormat::csa;
        if (i == 0 && csa && file.is_utf8 && !text.starts_with("'CSA encoding=")) out.write(csa_in_utf8);
        if (i > 0 && !game.layout.is_sequel) out.write(game_separator(game.rules()));
        out.write(text);
    }
    out.commit();
}

Answer run_analyse(const Arguments& arguments) {
    if (arguments.text("--out") == "-")
        throw InputError("--out: - stands only for standard input; name a file to write");
    AnalysisSettings settings{
        .limits = analysis_limits(arguments), .threads = arguments.threads(), .monitor = arguments.monitor()};
    const Monitor& monitor = settings.monitor;
    const DocumentFile file = read_document_file(arguments.text("FILE"), arguments.optional_game(), monitor);
    const ReadingReport report = check_games(file, arguments);
    require(check_record_name(arguments.output(), file.games[0].rules()), "--out");
    for (const GameDocument& game : file.games) {
        if (!game.is_readable() || settings.evaluations.contains(&game.rules())) continue;
        settings.evaluations[&game.rules()] =
            find_evaluation(arguments.text("--net", "default"), game.rules(), arguments.foreign());
    }

    const std::shared_ptr<Journal> journal = analysis_journal(arguments, file);
    Analysis analysis(file.games, *journal);
    if (journal->size() > 0) {
        monitor.say(fmt::format("Resuming after {}. To start afresh, delete {}.",
                                counted(journal->size(), "position"), journal->path().string()));
    }
    try {
        analysis.run(settings);
    } catch (const Interrupted&) {
        if (journal->size() == 0) throw;
        monitor.say(
            "Interrupted. The result is that of the finished games, and the same command carries on.");
    }
    const bool writes = arguments.has("--out");
    if (writes) {
        journal->publish([&](const Path& path) {
            write_annotated(path, file, analysis, conditions_text(arguments, settings.limits));
        });
    }

    Answer answer =
        analysis_answer(file.games, analysis, {.all_moves = arguments.has("--json"), .bad_moves = !writes});
    answer.set("seconds", journal->seconds());
    set_reading_counts(answer, report);
    if (writes) answer.text += fmt::format("The games are written to {}\n", arguments.text("--out"));
    if (analysis.is_finished()) answer.once_printed = [journal] { journal->remove(); };
    return answer;
}

}  // namespace

Command analyse_command() {
    return {"analyse",
            "Score every move of some games, mark the mistakes, and sum up each player",
            "nihilo analyse games.pgn --nodes 200k --out analysed.pgn",
            {{"FILE", "", "Games as PGN, PDN or CSA, or - for standard input"},
             {"--game", "GAME", "For games whose tags name none (default: chess in PGN, and shogi in CSA)"},
             {"--nodes", "N", "Search each position for this many nodes"},
             {"--depth", "N", "Search each position to this depth"},
             {"--movetime", "MS", "Search each position for this many milliseconds"},
             {"--out", "FILE",
              "Write the games here, with scores, marks and best lines (default: list the mistakes)"},
             net_option(),
             foreign_option(),
             strict_option(),
             force_option(),
             threads_option()},
            run_analyse};
}

}  // namespace nihilo
