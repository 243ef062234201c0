#include "system/journal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "system/errors.h"

namespace nihilo {
namespace {

using RecordKind = JournalRecord::Kind;

/// A killed process loses nothing that it has written. This bounds what a loss of power can take.
constexpr double seconds_between_syncs = 10;

Bytes encode_terms(const Terms& terms) {
    Bytes bytes;
    ByteWriter writer(bytes);
    for (const Term& term : terms) {
        writer.put_text(term.name);
        writer.put_text(term.value);
    }
    return bytes;
}

Terms decode_terms(ByteSpan bytes) {
    Terms terms;
    for (ByteReader reader(bytes); reader.remaining() > 0;) {
        terms.push_back({reader.get_text(), reader.get_text()});
    }
    return terms;
}

/// Each in words. A name may have several terms, as an option may be repeated.
std::vector<std::string> differences_between(const Terms& saved, const Terms& given) {
    std::map<std::string, std::array<std::vector<std::string>, 2>> values;
    for (const Term& term : saved) values[term.name][0].push_back(term.value);
    for (const Term& term : given) values[term.name][1].push_back(term.value);
    for (const Term& term : given) {
        if (term.open && !values[term.name][0].empty()) values.erase(term.name);
    }
    const auto shown = [](const std::vector<std::string>& list) {
        return list.empty() ? "not given" : fmt::format("'{}'", fmt::join(list, " "));
    };
    std::vector<std::string> differences;
    for (const auto& [name, both] : values) {
        if (both[0] == both[1]) continue;
        differences.push_back(fmt::format("{} was {} and is now {}", name, shown(both[0]), shown(both[1])));
    }
    return differences;
}

Bytes digest_bytes(const Path& file) {
    const std::string digest = file_digest(file);
    return {digest.begin(), digest.end()};
}

/// Removes the file at the end of the scope, unless it has been moved away by then.
struct Scrap {
    explicit Scrap(const Path& beside) : path(partial_name(beside)) {}
    Scrap(const Scrap&) = delete;
    Scrap& operator=(const Scrap&) = delete;
    ~Scrap() {
        std::error_code moved;
        std::filesystem::remove(path, moved);
    }

    Path path;
};

}  // namespace

Journal::Journal(const Path& output, Terms terms, Existing existing, const Monitor& monitor)
    : output_(output), target_(output_target(output)), terms_(std::move(terms)), existing_(existing) {
    check_output(output, Existing::replace);
    if (target_.empty()) {
        open_in_current_folder(monitor);
    } else {
        open_beside_output(monitor);
    }
}

Journal::Journal(Terms terms, const Monitor& monitor) : terms_(std::move(terms)) {
    open_in_current_folder(monitor);
}

Journal::~Journal() {
    if (entries_ == 0 && publications_.empty()) remove();
}

void Journal::open_beside_output(const Monitor& monitor) {
    std::error_code told_by_open;
    const bool begun = std::filesystem::exists(beside(target_), told_by_open);
    if (!begun) check_output(output_, existing_);
    if (target_.has_parent_path()) std::filesystem::create_directories(target_.parent_path(), told_by_open);
    file_.emplace(beside(target_), monitor);
    resume_or_begin(monitor);
    check_output_is_free();
    if (begun) remove_partial_files_of(target_);
}

void Journal::open_in_current_folder(const Monitor& monitor) {
    Terms fixed = terms_;
    std::erase_if(fixed, [](const Term& term) { return term.open; });
    const Path name = beside(fmt::format("nihilo-{:08x}", checksum(encode_terms(fixed))));
    try {
        file_.emplace(name, monitor);
        resume_or_begin(monitor);
    } catch (const std::runtime_error& error) {
        // No file is at stake, so neither a read-only folder nor the same work under way is a reason to stop.
        monitor.say(fmt::format("Warning: {}. If this command is stopped, it cannot resume.", error.what()));
        file_.emplace(partial_name(std::filesystem::temp_directory_path() / name), Monitor{});
        remove();
        resume_or_begin(monitor);
    }
}

void Journal::resume_or_begin(const Monitor& monitor) {
    const InputFile input = file_->input();
    if (!looks_like_journal(input) && existing_ == Existing::refuse) {
        throw InputError(path().string() + " is in the way, and is no journal of this release; move it, or " +
                         "add --force to replace it");
    }
    std::optional<Terms> saved;
    std::vector<Bytes> publications;
    Summary found;
    const std::uint64_t end = read_journal(input, [&](const JournalRecord& record) {
        if (record.kind == RecordKind::terms) saved = decode_terms(record.content);
        if (record.kind == RecordKind::entry) found = {found.entries + 1, record.seconds};
        if (record.kind == RecordKind::publication)
            publications.emplace_back(record.content.begin(), record.content.end());
    });

    const std::vector<std::string> differences = differences_between(saved.value_or(Terms{}), terms_);
    if (saved && differences.empty()) {
        if (end < input.size()) {
            monitor.say(
                fmt::format("The last {} bytes of {} are cut off or damaged. That work is done again.",
                            input.size() - end, path().string()));
        }
        file_->truncate(end);
        terms_ = std::move(*saved);
        end_ = end;
        entries_ = found.entries;
        publications_ = std::move(publications);
        earlier_seconds_ = found.seconds;
        return;
    }
    if (found.entries > 0) {
        const std::string clash = fmt::format("{} holds the unfinished work of another command ({})",
                                              path().string(), fmt::join(differences, "; "));
        if (existing_ == Existing::refuse)
            throw InputError(clash + "; repeat that command to finish it, or add --force to discard it");
        monitor.say(clash + ", which is now discarded.");
    }
    if (!saved && input.size() > 0)
        monitor.say(path().string() + " is cut off or damaged, so the work begins again.");
    file_->truncate(0);
    write(RecordKind::terms, encode_terms(terms_));
}

void Journal::check_output_is_free() const {
    if (existing_ == Existing::replace || !std::filesystem::is_regular_file(target_)) return;
    if (publications_.empty() || std::ranges::count(publications_, digest_bytes(target_)) == 0) {
        check_output(output_, existing_);
    }
}

const std::string& Journal::term(std::string_view name) const {
    return terms_.at(std::ranges::find(terms_, name, &Term::name) - terms_.begin()).value;
}

void Journal::read(const Visit& visit) const {
    std::uint64_t entries = 0;
    read_journal(file_->input(), [&](const JournalRecord& record) {
        if (record.kind == RecordKind::entry && entries++ < entries_) visit(record.content);
    });
    if (entries < entries_) {
        throw std::runtime_error(path().string() + " was damaged meanwhile; the same command repairs it");
    }
}

void Journal::write(RecordKind kind, ByteSpan content) {
    end_ = write_journal(*file_, end_, {kind, seconds(), content});
}

void Journal::append(ByteSpan entry) {
    write(RecordKind::entry, entry);
    ++entries_;
    if (clock_.seconds() - last_sync_ < seconds_between_syncs) return;
    file_->sync();
    last_sync_ = clock_.seconds();
}

void Journal::replace(ByteSpan entry) {
    const Scrap scrap(target_.empty() ? path() : target_);
    LockedFile next(scrap.path, Monitor{});
    std::uint64_t end = write_journal(next, 0, {RecordKind::terms, 0, encode_terms(terms_)});
    for (const Bytes& digest : publications_)
        end = write_journal(next, end, {RecordKind::publication, 0, digest});
    end = write_journal(next, end, {RecordKind::entry, seconds(), entry});
    if (has_name_) next.replace(*file_);
    file_ = std::move(next);
    end_ = end;
    entries_ = 1;
}

void Journal::publish(const std::function<void(const Path&)>& write_output) {
    if (target_.empty()) {
        write_output(output_);
        return;
    }
    const Scrap staged(target_);
    write_output(staged.path);
    check_output_is_free();  // Something else may have put a file there meanwhile.
    // The journal claims the file before it appears. So wherever a kill falls, a resume knows it for its own.
    publications_.push_back(digest_bytes(staged.path));
    write(RecordKind::publication, publications_.back());
    file_->sync();
    move_file(staged.path, target_);
}

void Journal::remove() {
    std::error_code harmless;
    if (std::exchange(has_name_, false)) std::filesystem::remove(path(), harmless);
}

Journal::Summary Journal::peek(const Path& output, const Visit& visit) {
    std::optional<InputFile> file;
    try {
        file.emplace(beside(output));
    } catch (const InputError&) {
        return {};
    }
    Summary summary;
    try {
        read_journal(*file, [&](const JournalRecord& record) {
            if (record.kind != RecordKind::entry) return;
            summary = {summary.entries + 1, record.seconds};
            if (visit) visit(record.content);
        });
    } catch (const InputError&) {
        // Its writer may cut off a torn end at any moment. That must not stop one who only watches the count.
        if (visit) throw;
    }
    return summary;
}

}  // namespace nihilo
