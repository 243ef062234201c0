// How long work survives anything. Each finished piece, such as a game, is appended to a journal at once, and
// the output is made from the journal. After Ctrl-C, kill -9 or a full disk, the same work opens the same
// journal and carries on after its last whole entry.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "system/journal_format.h"
#include "system/work_clock.h"

namespace nihilo {

/// One thing that the work's result depends on, such as an option. Messages show both texts.
struct Term {
    std::string name;
    std::string value;
    /// The user left the choice open, as with a fresh seed. A resumed journal's value takes its place.
    bool open = false;
};
using Terms = std::vector<Term>;

/// Used by one thread at a time. It is locked, so two processes cannot work on one output.
class Journal {
public:
    using Visit = std::function<void(ByteSpan entry)>;

    /// Resumes the journal beside `output` if it has these terms, and otherwise begins one. Saved work with
    /// other terms, or an output that this work did not write, is an InputError unless it may be replaced.
    /// Where `output` is a device or a pipe, the journal is named after its terms, in the current folder.
    Journal(const Path& output, Terms terms, Existing existing, const Monitor& monitor);
    /// For work that makes no file. The journal is named after its terms, in the current folder.
    Journal(Terms terms, const Monitor& monitor);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    /// Removes the journal if nothing was saved in it.
    ~Journal();

    static Path beside(const Path& output) { return output.string() + ".journal"; }
    const Path& path() const { return file_->path(); }
    /// The value in force, which for an open term may be an earlier process's.
    const std::string& term(std::string_view name) const;
    /// How many entries there are.
    std::uint64_t size() const { return entries_; }
    /// Spent on the saved work by earlier processes, and by this one so far. Pauses do not count.
    double seconds() const { return earlier_seconds_ + clock_.seconds(); }

    /// Visits the entries in order.
    void read(const Visit& visit) const;
    void append(ByteSpan entry);
    /// Makes this the only entry, all or nothing. It suits a checkpoint, which outdates those before it.
    void replace(ByteSpan entry);

    /// `write_output` must write the whole output at the path that it is given. That then takes the output's
    /// place. It may be called again when there is more to show.
    void publish(const std::function<void(const Path&)>& write_output);
    /// For when the work is complete and its result is safe. Nothing can be saved after it.
    void remove();

    struct Summary {
        std::uint64_t entries = 0;
        double seconds = 0;
    };
    /// Reads the journal beside `output`, if any, without taking it from a process that may be writing it.
    static Summary peek(const Path& output, const Visit& visit = {});

private:
    void open_beside_output(const Monitor& monitor);
    void open_in_current_folder(const Monitor& monitor);
    void resume_or_begin(const Monitor& monitor);
    void check_output_is_free() const;
    void write(JournalRecord::Kind kind, ByteSpan content);

    Path output_;
    Path target_;  ///< The file that publishing replaces. Empty for a device, a pipe, or no output.
    Terms terms_;
    Existing existing_ = Existing::refuse;
    std::optional<LockedFile> file_;
    bool has_name_ = true;   ///< False once the file is removed, when its name may be another's.
    std::uint64_t end_ = 0;  ///< The offset after the last whole record.
    std::uint64_t entries_ = 0;
    std::vector<Bytes> publications_;
    WorkClock clock_;
    double earlier_seconds_ = 0;
    double last_sync_ = 0;
};

}  // namespace nihilo
