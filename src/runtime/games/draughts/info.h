// The names of the five draughts games that are written in C++, and sample positions from the opening to the
// ending.
#pragma once

#include "games/description.h"

namespace nihilo::draughts {

inline constexpr auto english_samples = std::to_array<std::string_view>({
    "B:W21-32:B1-12",
    "B:W17,19,21,23,25,26,27,28,30,31:B1,2,3,6,7,8,9,10,12,14",
    "W:W13,19,21,22,23,27,30,32:B1,3,6,10,12,14,16,20",
    "B:WK6,19,21,23,28:B3,12,14,20,K30",
    "B:WK14,K19,28:BK2,K7,K11,12",
});

inline constexpr auto international_samples = std::to_array<std::string_view>({
    "W:W31-50:B1-20",
    "W:W27,28,32,33,35-40,42,43,45,47-49:B2-4,6,8,9,11-16,18,19,23,24",
    "W:W25,27,28,30,32-35,37,38:B12-14,16,18,19,21,23,24,26",
    "B:W22,27,33,35,38,43:B8,13,15,16,19,26",
    "W:WK4,26,35,38,44:B15,16,K46",
});

/// Brazilian and Russian share their board and their start.
inline constexpr auto small_board_samples = std::to_array<std::string_view>({
    "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,c3,e3,g3:Bb6,d6,f6,h6,a7,c7,e7,g7,b8,d8,f8,h8",
    "W:Wc1,e1,g1,d2,f2,h2,a3,c3,e3,d4:Ba5,b6,d6,f6,h6,c7,e7,b8,d8,f8",
    "B:Wc1,e1,f2,a3,c3,e3,f4:Ba5,d6,f6,h6,c7,d8,f8",
    "W:Wc1,a3,e3,h4:Ba5,d6,f6,h6",
    "W:Wa3,g3,h4,Kb8:BKa1,h6",
});

inline constexpr auto turkish_samples = std::to_array<std::string_view>({
    "W:Wa2,b2,c2,d2,e2,f2,g2,h2,a3,b3,c3,d3,e3,f3,g3,h3:Ba6,b6,c6,d6,e6,f6,g6,h6,a7,b7,c7,d7,e7,f7,g7,h7",
    "W:Wa2,b2,d2,g2,h2,a3,b3,d3,e3,g3,h3,a4,h4:Bb5,g5,a6,b6,d6,e6,g6,h6,a7,b7,e7,g7,h7",
    "B:Wa2,g2,a3,d3,g3,h3,a4,h4:Bb5,a6,b6,e6,g6,h6,b7,h7",
    "W:Wb3,g3,a4,h5:Bc5,b6,f6,g7",
    "W:WKa1,b3,h3,h4:Bb6,g7,Ke8",
});

inline constexpr Calibration calibration{.skills = {100, 200, 290, 395, 510, 602, 707, 835, 1000},
                                         .draw_percent = 80,
                                         .classical_scale = 80,
                                         .lead_percent = 200};

inline constexpr std::array<std::string_view, 3> two_point_results{"0-2", "1-1", "2-0"};

/// PDN gives the first mover's score first, also where that is Black.
constexpr GameInfo describe(std::string_view name, std::string_view title, std::string_view game_type,
                            std::span<const std::string_view> samples) {
    return {.name = name,
            .family = name,
            .title = title,
            .side_names = {"White", "Black"},
            .protocol = Protocol::hub,
            .protocol_variant = name,
            .record_format = RecordFormat::pdn,
            .record_variant = game_type,
            .result_texts = {"0-1", "1/2-1/2", "1-0"},
            .recipe = "draughts",
            .sample_positions = samples,
            // Level positions are mostly drawn, and half a man often wins by force.
            .match_openings = {.plies = 10, .min_lead = 15, .max_lead = 50},
            .calibration = &calibration};
}

inline constexpr GameInfo english_info = [] {
    GameInfo info = describe("english", "English draughts", "21", english_samples);
    info.side_names = {"Black", "White"};
    return info;
}();

inline constexpr GameInfo international_info = [] {
    GameInfo info = describe("international", "International draughts", "20", international_samples);
    info.protocol_variant = "normal";
    info.result_texts = two_point_results;
    return info;
}();

inline constexpr GameInfo brazilian_info =
    describe("brazilian", "Brazilian draughts", "26", small_board_samples);
inline constexpr GameInfo russian_info = describe("russian", "Russian draughts", "25", small_board_samples);
inline constexpr GameInfo turkish_info = describe("turkish", "Turkish draughts", "30", turkish_samples);

}  // namespace nihilo::draughts
