#include "bootstrap/long_fit.h"

#include <fmt/core.h>

#include "system/errors.h"

namespace nihilo {
namespace {

/// All that the result depends on but the threads. A file stands for itself by its size and its first bytes.
std::string describe_job(const Trainer& trainer, const LongFit& job) {
    const TrainSettings& s = job.settings;
    const Bytes state = trainer.save();
    std::string text =
        fmt::format("{} {} {} {} | {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}",
                    checksum(ByteSpan(state).first(state.size() - 4)), job.samples_per_part, job.parts,
                    Random(job.random).next(), s.batch, s.rate, s.final_rate_share,
                    static_cast<int>(s.schedule), s.weight_decay, s.beta1, s.beta2, static_cast<int>(s.loss),
                    static_cast<int>(s.target), s.lambda, s.outcome_weight, s.final_outcome_weight,
                    s.score_scale, s.first_ply, s.skip_noisy, s.validation_share, s.memory);
    text += fmt::format(" {} {} {}", s.square_share, s.line_share, s.piece_share);
    if (s.slip_weight != 1) text += fmt::format(" {} {}", s.slip, s.slip_weight);
    for (const WeightedData& data : job.data) {
        const InputFile file(data.file->path());
        text += fmt::format(" | {} {} {}", data.weight, file.size(), checksum(file.read(0, 4096)));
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
    file.write(header);
    file.write(trainer.save());
    file.commit();
}

}  // namespace

FitReport fit_in_parts(const Rules& rules, Trainer& trainer, const LongFit& job,
                       const Trainer::Progress& progress) {
    const std::string description = job.parts > 1 ? describe_job(trainer, job) : "";
    FitReport total;
    for (int part = job.parts > 1 ? resume_from(job, description, rules, trainer) : 0; part < job.parts;
         ++part) {
        const Stretch stretch{static_cast<double>(part) / job.parts,
                              static_cast<double>(part + 1) / job.parts};
        const FitReport report = trainer.fit(
            job.data, job.samples_per_part, job.settings, stretch, job.random.fork(part),
            [&](std::uint64_t done) { progress(part * job.samples_per_part + done); }, job.monitor.stop);
        total = {total.samples + report.samples, total.seconds + report.seconds, report.loss};
        if (part + 1 < job.parts) save_checkpoint(job.checkpoint, description, part + 1, trainer);
    }
    return total;
}

}  // namespace nihilo
