// Text, settings and files.
#include "base/settings.hpp"
#include "base/text.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Text, PlainTextUndoesWhatEditorsDoAndKeepsOtherLetters) {
  EXPECT_EQ(plain_text("\ufeff1\u00a0\u22122\r\nvoil\u00e0\r"), "1 -2\nvoil\u00e0\n");
  EXPECT_EQ(plain_text({'\xff', '\xfe', '7', '\0', '\r', '\0', '\n', '\0'}), "7\n");
}

TEST(Text, Utf16OpensInEitherOrderAndDamageIsKept) {
  EXPECT_EQ(plain_text({'\xfe', '\xff', '\0', '7', '\0', '\xe9'}), "7\u00e9");
  EXPECT_EQ(plain_text({'\xff', '\xfe', '7', '\0', '8', '\xdc'}), "78\xdc");
}

TEST(Text, WhatReordersTextOrIsNotUtf8IsEscaped) {
  for (const std::string bytes :
       {"\xd8\x9c", "\xe2\x80\x8f", "\xe2\x80\xac", "\xe2\x81\xa9", "\xc2\x9b", "\xc0\xaf",
        "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x80"}) {
    EXPECT_THAT(printable(bytes), testing::MatchesRegex(R"((\\x[0-9a-f]{2})+)"));
  }
  EXPECT_EQ(printable("\xe2\u05d0\U0001f600\t\n"), "\\xe2\u05d0\U0001f600\t\n");
}

TEST(Text, WhatIsShownIsPrintableAndCutBetweenTokens) {
  EXPECT_EQ(printable("\u00e9\x1b\xff"), "\u00e9\\x1b\\xff");
  EXPECT_EQ(shortened("1111 2222 3333 4444 5555 6666 7777", 20), "1111 2222 ... 7777");
  EXPECT_EQ(counted(1, "case"), "1 case");
  EXPECT_EQ(counted(1024, "case"), "1,024 cases");
  EXPECT_EQ(counted(-1024, "case"), "-1,024 cases");
}

TEST(Text, LinesAndIntegersAreSplitStrictly) {
  EXPECT_THAT(split_lines("a\n\nb\n"), ElementsAre("a", "", "b"));
  EXPECT_EQ(trimmed(" \ta b\r\n"), "a b");
  EXPECT_EQ(parse_integer("+7"), 7);
  for (const char* bad : {"", "+", "+-1", "1x", "9223372036854775808"}) {
    EXPECT_FALSE(parse_integer(bad)) << bad;
  }
}

TEST(Text, OnlyANearMissIsSuggested) {
  EXPECT_EQ(suggestion("sterss", {"shrink", "stress"}), "; did you mean `stress`?");
  EXPECT_EQ(suggestion("x", {"n", "stress"}), "");
}

TEST(Text, ACaretCountsCharactersAndNotBytes) {
  EXPECT_EQ(located("f", "a\n\u00e9 x\n", 5, "why"), "f:2:3: why\n    2 | \u00e9 x\n      |   ^");
}

TEST(Settings, ValuesComeInFileOrderFromAFileAsPeopleSaveIt) {
  const Setting file = Setting::parse(
      "f", "\ufeffversion = 1\r\nz =\u00a03e5\r\na = [true, " + toml_quoted("\"\\\n") + "]");
  ASSERT_EQ(file.entries().size(), 2);
  EXPECT_EQ(file.entries()[0].integer(), 300'000);
  EXPECT_TRUE(file.entries()[1].items()[0].boolean());
  EXPECT_EQ(file.entries()[1].items()[1].text(), "\"\\\n");
}

TEST(Settings, AMistakeGetsItsPlace) {
  const auto mistake = [](const std::string& text) {
    return error_of([&] { Setting::parse("f", text).entries({"time"}).at(0).integer(); });
  };
  EXPECT_THAT(mistake("time = 1"), HasSubstr("must start with `version = 1`"));
  EXPECT_THAT(mistake("version = 1\ntime = ['\u00e9\u00e9', ?]"), StartsWith("f:2:15:"));
  EXPECT_THAT(mistake("version = 2"), HasSubstr("not version 2"));
  EXPECT_THAT(mistake("version = 1\ntime = "), StartsWith("f:2:"));
  EXPECT_THAT(mistake("version = 1\ntiem = 1"), StartsWith("f:2:1: unknown key `tiem`; did you"));
  EXPECT_THAT(mistake("version = 1\ntime = 1.5"), StartsWith("f:2:8: `time` must be a whole"));
}

TEST(Files, WhatIsWrittenIsListedAndReadBackWithinItsLimit) {
  const ScratchFolder folder;
  const fs::path file = folder.path() / "a/b.in";
  write_file(file, "12345");
  write_file(folder.path() / ".hidden/c", "");
  EXPECT_THAT(files_under(folder.path()), ElementsAre(file));
  EXPECT_EQ(read_file(file), "12345");
  EXPECT_THAT(error_of([&] { read_file(file, 4); }), HasSubstr("larger than the limit"));
  EXPECT_THAT(error_of([&] { read_file(folder.path()); }), StartsWith("cannot read"));
}

}  // namespace
}  // namespace lockstep::gen
