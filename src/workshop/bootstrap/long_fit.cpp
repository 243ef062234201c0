#include "bootstrap/long_fit.h"

#include <fmt/core.h>

#include <algorithm>

#include "system/errors.h"
#include "system/machine.h"

namespace nihilo {
namespace {

/// All that the result depends on but the threads. A file stands for itself by its size and its first bytes.
std::string describe_job(const Trainer& trainer, const LongFit& job) {
    const Bytes state = trainer.save();
    std::string text =
        fmt::format("{} {} {} {} | {}", checksum(ByteSpan(state).first(state.size() - 4)),
                    job.samples_per_part, job.parts, Random(job.random).next(), describe(job.settings));
    for (const WeightedData& data : job.data) {
        const InputFile file(data.file->path());
        text += fmt::format(" | {} {} {}", data.weight, file.size(), checksum(file.read(0, 4096)));
        if (data.score_scale != 0) text += fmt::format(" {}", data.score_scale);
    }
    return text;
}

/// Returns how many parts are done. A checkpoint that is damaged, or of another job, only costs their time.
int resume_from(const LongFit& job, const std::string& description, const Rules& rules, Trainer& trainer) {
    if (!std::filesystem::exists(job.checkpoint)) return 0;
    const auto start_again = [&](std::string_view fault) {
        job.monitor.say(fmt::format("{} is {}, so training starts again.", job.checkpoint.string(), fault));
        return 0;
    };
    const Bytes bytes = read_file(job.checkpoint);
    ByteReader reader(bytes);
    if (reader.get_text() != description) return start_again("of other data or settings");
    const auto done = reader.get<std::int32_t>();
    if (done < 1 || done >= job.parts) return start_again("damaged");
    try {
        trainer = Trainer::restore(rules, reader.take(reader.remaining()));
        return done;
    } catch (const InputError&) {
        return start_again("damaged");
    }
}

void save_checkpoint(const Path& checkpoint, const std::string& description, int done,
                     const Trainer& trainer) {
    Bytes header;
    ByteWriter writer(header);
    writer.put_text(description);
    writer.put<std::int32_t>(done);
    OutputFile file(checkpoint);
    file.write(trainer.save(header));
    file.commit();
}

/// Trains on what is left of one part, and adds that to the report.
void fit_part(Trainer& trainer, const LongFit& job, int part, FitPlace& place,
              const Trainer::Progress& progress, FitReport& total) {
    const Stretch stretch{static_cast<double>(part) / job.parts, static_cast<double>(part + 1) / job.parts};
    const FitReport report = trainer.fit_from(
        place, job.data, job.samples_per_part, job.settings, stretch, job.random.fork(part),
        [&](std::uint64_t done) { progress(part * job.samples_per_part + done); }, job.monitor.stop);
    total = {total.samples + report.samples, total.seconds + report.seconds, report.loss};
}

/// A kill loses about a second of a small network's training. A large one is saved less often, so that
/// saving takes no more than a hundredth of the time.
constexpr double least_seconds_between_saves = 1;
constexpr double training_per_saving = 100;

}  // namespace

FitReport fit_in_parts(const Rules& rules, Trainer& trainer, const LongFit& job,
                       const Trainer::Progress& progress) {
    const std::string description = job.parts > 1 ? describe_job(trainer, job) : "";
    FitReport total;
    for (int part = job.parts > 1 ? resume_from(job, description, rules, trainer) : 0; part < job.parts;
         ++part) {
        FitPlace place;
        fit_part(trainer, job, part, place, progress, total);
        if (part + 1 < job.parts) save_checkpoint(job.checkpoint, description, part + 1, trainer);
    }
    return total;
}

JournalledFit::JournalledFit(const Rules& rules, Trainer& trainer, const LongFit& job, Journal& journal)
    : trainer_(trainer),
      job_(job),
      journal_(journal),
      next_save_(journal.seconds() + least_seconds_between_saves) {
    journal.read([&](ByteSpan entry) {
        ByteReader reader(entry);
        part_ = reader.get<std::int32_t>();
        place_ = {reader.get<std::uint64_t>(), reader.get<double>()};
        earlier_cpu_seconds_ = reader.get<double>();
        trainer = Trainer::restore(rules, reader.take(reader.remaining()));
    });
    samples_saved_ = samples_done();
    if (std::error_code absent; journal.size() == 0 && std::filesystem::exists(job.checkpoint, absent)) {
        part_ = resume_from(job, describe_job(trainer, job), rules, trainer);
        save();
        if (part_ > 0) std::filesystem::remove(job.checkpoint, absent);
    }
}

double JournalledFit::total_cpu_seconds() const {
    return earlier_cpu_seconds_ + cpu_seconds();
}

FitReport JournalledFit::finish(const Trainer::Progress& progress) {
    const Trainer::Progress after_batch = [&](std::uint64_t done) {
        if (journal_.seconds() >= next_save_) save();
        progress(done);
    };
    FitReport total;
    try {
        for (;; ++part_, place_ = {}) {
            fit_part(trainer_, job_, part_, place_, after_batch, total);
            if (part_ + 1 >= job_.parts) break;
        }
    } catch (const Interrupted&) {
        save();
        throw;
    } catch (const Diverged&) {
        journal_.remove();  // It would diverge again, and only stand in the way of other settings.
        throw;
    }
    save();
    return total;
}

void JournalledFit::save() {
    if (samples_done() == samples_saved_) return;
    const double began = journal_.seconds();
    Bytes header;
    ByteWriter writer(header);
    writer.put<std::int32_t>(part_);
    writer.put<std::uint64_t>(place_.samples);
    writer.put<double>(place_.total_loss);
    writer.put<double>(total_cpu_seconds());
    journal_.replace(trainer_.save(header));
    samples_saved_ = samples_done();
    const double now = journal_.seconds();
    next_save_ = now + std::max(least_seconds_between_saves, training_per_saving * (now - began));
}

}  // namespace nihilo
