#include "system/units.h"

#include <gtest/gtest.h>

#include "system/errors.h"

namespace nihilo {
namespace {

TEST(Units, ReadAsPeopleWriteThem) {
    EXPECT_EQ(parse_duration("90s"), 90);
    EXPECT_EQ(parse_duration("1h30m"), 5400);
    EXPECT_EQ(parse_count("50k"), 50'000U);
    EXPECT_EQ(parse_count("1.5M"), 1'500'000U);
    EXPECT_EQ(parse_size("2G"), 2ULL << 30);
    for (const char* bad : {"", "ten", "-1", "5x", "nan", "inf", "1e99"}) {
        EXPECT_THROW(parse_duration(bad), InputError) << bad;
        EXPECT_THROW(parse_count(bad), InputError) << bad;
    }
    EXPECT_THROW(parse_count("1.5"), InputError);
}

TEST(Units, ARoundedUpDurationIsShownAsNoLessThanItWas) {
    EXPECT_EQ(duration_text(rounded_up_duration(41.01)), "42s");
    EXPECT_EQ(duration_text(rounded_up_duration(545)), "9m05s");
    EXPECT_EQ(duration_text(rounded_up_duration(3599.5)), "1h00m");
    EXPECT_EQ(duration_text(rounded_up_duration(7321)), "2h03m");
}

}  // namespace
}  // namespace nihilo
