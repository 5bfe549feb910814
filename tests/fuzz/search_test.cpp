// What a search does with a large case once its time has run out.
#include "fuzz/stress/search.hpp"

#include <gmock/gmock.h>

namespace lockstep {
namespace {

/// Runs one heavy case, with so much of the search's time left, on a program that pauses.
Tally tally_with(Seconds left, const SearchOptions& options = {}) {
  setenv("LOCKSTEP_CACHE", LOCKSTEP_BINARY_DIR "/test-cache", 1);
  const ScratchFolder folder;
  const fs::path source = folder.path() / "pauses.c";
  write_file(source, "#include <unistd.h>\nint main(void) { return usleep(300000); }\n");
  Toolchain toolchain;
  const Program program(toolchain, toolchain.resolve(source), {.sanitize = true});
  const Problem problem;
  Judge judge(problem);
  Stream stream = listed_stream("heavy", std::vector<Test>{{.extent = {.total = 1e6}}});
  stream.is_heavy = true;
  Tally tally;
  Progress quiet;
  Search(judge, program, {stream}, options, tally, quiet).run(forever, left);
  return tally;
}

TEST(LargeCase, IsGivenUpOnlyPastItsOvertime) {
  EXPECT_EQ(tally_with(Seconds(-60)).cases, 0);
  EXPECT_EQ(tally_with(Seconds(-60), {.overtime = forever}).cases, 1);
}

TEST(LargeCase, IsSanitizedOnlyWithTimeToSpare) {
  EXPECT_EQ(tally_with(forever).sanitized, 1);
  EXPECT_EQ(tally_with(Seconds(0), {.overtime = forever}).sanitized, 0);
}

}  // namespace
}  // namespace lockstep
