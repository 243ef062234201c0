// Durations, counts and sizes as people write them, both ways. Bad text is an InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace nihilo {

/// Seconds, from `90`, `90s`, `10m`, `1.5h`, `1h30m` or `2d`.
double parse_duration(std::string_view text);

/// From `500`, `50k`, `2M`, `1.5G` or `1B`, in thousands.
std::uint64_t parse_count(std::string_view text);

/// Bytes, from `512M`, `2G` or `2GB`, in steps of 1024.
std::uint64_t parse_size(std::string_view text);

/// Such as `42s`, `9m05s` or `2h03m`.
std::string duration_text(double seconds);
/// The next duration that `duration_text` shows exactly.
double rounded_up_duration(double seconds);

/// Such as `950`, `20.0k` or `1.25M`.
std::string count_text(double count);

/// Such as `1 game` or `3 games`.
std::string counted(std::uint64_t count, std::string_view unit);

}  // namespace nihilo
