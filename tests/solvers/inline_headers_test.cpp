// How the library's headers are written into a program.
#include "builtin/inline_headers.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

namespace lockstep::builtin {
namespace {

std::string inlined(std::string_view source) {
  const Headers headers = {
      {"lockstep/a.hpp", "// About a.\n#pragma once\n\nint a;\n"},
      {"lockstep/b.hpp", "#pragma once\n#include \"lockstep/a.hpp\"\nint b;\n"},
      {"lockstep/internal/c.hpp", ""}};
  return HeaderInliner(headers).inline_into(source);
}

const std::string text_of_a = "// ---- lockstep/a.hpp\nint a;\n// ---- end of lockstep/a.hpp\n";

TEST(InlineHeaders, WritesEachHeaderOnceAndInPlace) {
  EXPECT_EQ(
      inlined("int x;\n#include <lockstep/b.hpp>\nint y;\n#include \"lockstep/a.hpp\"\nint z;"),
      "int x;\n// ---- lockstep/b.hpp\n" + text_of_a +
          "int b;\n// ---- end of lockstep/b.hpp\nint y;\nint z;");
}

TEST(InlineHeaders, TakesAnySpacingAndKeepsWhatFollows) {
  EXPECT_EQ(inlined(" \t# include<lockstep/a.hpp>"), text_of_a);
  EXPECT_EQ(inlined("#include <lockstep/a.hpp> /* why\n*/\n"), text_of_a + "/* why\n*/\n");
}

TEST(InlineHeaders, KeepsWindowsLineEndsAndAByteOrderMark) {
  EXPECT_EQ(inlined("\xEF\xBB\xBF#include <lockstep/a.hpp>\r\nint x;\r\n"),
            "\xEF\xBB\xBF// ---- lockstep/a.hpp\r\nint a;\r\n// ---- end of lockstep/a.hpp\r\nint "
            "x;\r\n");
}

TEST(InlineHeaders, LeavesAllOtherTextAlone) {
  for (const std::string source :
       {"", "\n\n\n", "#pragma once\n#include <vector>\n#include \"mine.hpp\"", "#include",
        "#include <lockstep/a.hpp", "// #include <lockstep/a.hpp>\n",
        "// \\\r\n#include <lockstep/a.hpp>\n", "/*\n#include <lockstep/a.hpp>\n*/",
        "auto s = R\"x()\"\n#include <lockstep/a.hpp>\n)x\";", "R\"", "\"\\", "/*"}) {
    EXPECT_EQ(inlined(source), source);
  }
}

TEST(InlineHeaders, SeesNoCommentInsideALiteral) {
  for (const std::string line : {"f(\"\\\"/*\");\n", "f('\"', \"/*\");\n", "f(1'000, \"'/*\");\n",
                                 "// /*\n", "#error don't\n"}) {
    EXPECT_EQ(inlined(line + "#include <lockstep/a.hpp>\n"), line + text_of_a);
  }
}

TEST(InlineHeaders, NamesAnUnknownHeaderAndItsLine) {
  EXPECT_THAT([] { inlined("/*\n*/\n#include <lockstep/tree.hpp>\n"); },
              testing::ThrowsMessage<Error>(
                  testing::StrEq("line 3: the library has no header `lockstep/tree.hpp`; it has "
                                 "lockstep/a.hpp, lockstep/b.hpp")));
}

}  // namespace
}  // namespace lockstep::builtin
