#include "fuzz/worst/constants.hpp"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

TEST(Constants, AreFoundAsAnyLanguageSpellsThem) {
  EXPECT_THAT(constants_in("int64_t M = (int)1e9 + 7, B = 131; P = (1LL << 61) - 1; q = 10**9 + 9\n"
                           "998'244'353u 1_000_003 0x1F x2 131 1.5 1"),
              ::testing::ElementsAre(1'000'000'007, 131, (1LL << 61) - 1, 1'000'000'009,
                                     998'244'353, 1'000'003, 31));
}

}  // namespace
}  // namespace lockstep
