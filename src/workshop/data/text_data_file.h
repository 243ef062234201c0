// Data in a text file of any size and encoding, cut into blocks between its records.
#pragma once

#include <string>

#include "data/foreign_file.h"

namespace nihilo {

class TextDataFile : public ForeignFile {
public:
    void read(const Block& block, std::vector<GameRecord>& records) const final;

protected:
    using ForeignFile::ForeignFile;

    /// Reads the file through. The final class calls it from its constructor.
    void cut_blocks(const InputFile& file);

private:
    /// The place of the last "\n" or "\r" that lies between two records, or `npos`. Only the text's ASCII
    /// characters are meaningful.
    virtual std::size_t last_cut(std::string_view text) const = 0;
    /// Fills in all of the block but its offset and size.
    virtual void count(std::string_view text, std::uint64_t lines_before, Block& block) = 0;
    virtual void parse(std::string_view text, std::uint64_t lines_before,
                       std::vector<GameRecord>& records) const = 0;

    Bytes whole_records_at(const InputFile& file, std::uint64_t offset) const;

    std::vector<std::uint64_t> lines_before_;  ///< By block.
};

}  // namespace nihilo
