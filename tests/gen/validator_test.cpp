// The generated validators against `read_strictly`, which they must agree with on any text.
#include "gen/validator/validator.hpp"

#include <sys/wait.h>

#include <cstdlib>

#include "base/text.hpp"
#include "tests/gen/support.hpp"

namespace lockstep::gen {
namespace {

struct ValidatorSubject {
  Format format;
  /// Texts to try and to corrupt. If there are none, they are generated.
  std::vector<std::string> texts;
};

/// The shapes, and what they leave out.
std::vector<ValidatorSubject> validator_subjects() {
  std::vector<ValidatorSubject> subjects;
  for (const std::string& name : shape_names()) subjects.push_back({shape(name)});
  const auto add = [&](std::string text, std::vector<std::string> texts = {},
                       const Narrowings& narrowings = {}) {
    subjects.push_back({parse_format(std::move(text), "extra.fmt", narrowings), std::move(texts)});
  };
  add("n:[1, 9] m:{T, B, 3} x:real([-2, 2], digits=1)\na:list([0, 9], [0, n])\n", {},
      {{"n", "2..4"}, {"m", "T,3"}, {"x", "-0.5..1"}, {"len(a)", "..2"}});
  add(R"(int:[0, 2] M_PI:{"a\"b", "\\", ??/, %s, é, */} "{}" # ??/
errno:string([1, 2], "\"\\?") token:[0, int] where errno != "??" or M_PI == "é" # \
main:list(int, {b, 1, a}, sorted, distinct)
)");
  add("n:[0, 3]\na:list(n, [0, 1])\nb:list(n, {1, 0})\ns:string([0, 2], \"a1\")\n"
      "require a != b or s == 1 or (len(s) > 1 and s[1] == \"a\")\n"
      "require not distinct(a) or min(a) < max(b) or n < 2\n");
  add("repeat [0, 3] until \"0\"\n  w:list([1, 3], string([1, 2], \"ab\"), sorted, distinct)\n"
      "n:[1, 4]\np:parents(n, base=0) q:permutation(n, base=0)\n");
  for (const char* rules :
       {"", ", directed, simple", ", acyclic, directed, connected, base=0", ", reachable",
        ", bipartite, strongly_connected", ", bipartite, directed, acyclic"}) {
    add(fmt::format("n:[0, 4] m:[0, 5]\ngraph(n, m{})\n", rules));
  }
  add("a:[-9223372036854775808, 9223372036854775807] b:[-2, 2]\n"
      "c:list(2, [0, a * a * a / b % 7 + 9]) where c[abs(b) - 1] < 1e30 - -a\n",
      {"5 1\n0 1\n", "5 0\n0 1\n", "-3 -1\n2 2\n", "-9223372036854775808 1\n0 0\n"});
  add("n:[0, 1]\nrepeat [0, 3]\n  a:list(n, [0, 2])\n  b:list([0, 2], [0, 2])\n",
      {"0\n\n1\n\n2 2\n", "0\n\n\n", "1\n1\n\n2\n\n", "1\n", "0\n\n\n\n1\n"});
  add("n:[3, 9]\npolygon(n, [0, 3])\n");
  add("n:[3, 6]\npolygon(n, [0, 3], convex)\n");
  add("w:list(2, string([1, 2], \"a0\"), sorted) x:pick(w)\na:list(3, [0, 2]) where count(a, 1) < "
      "2\n"
      "let s = pool(a), f = forest(4, base=0)\nrepeat 12\n"
      "  case 1 u:[0, 3] v:[0, 3] then f += (u, v), s -= u\n"
      "  case 2 u:[0, 3] v:[0, 3] where has(f, (u, v)) or has(a, u) then f -= (u, v)\n"
      "  case 3 (u, v):joined(f) k:[len(s), len(f) + 3]\n");
  add("repeat [0, 3]\n  let k = 1\n", {"", "\n", "1\n"});
  return subjects;
}

/// Changes, deletes, doubles or swaps a byte, a token or a line.
std::string corrupted(const std::string& text, Random& random) {
  static const std::vector<std::string> junk = {"",
                                                " ",
                                                "\n",
                                                "\r",
                                                "\t",
                                                "0",
                                                "-",
                                                "+",
                                                ".",
                                                "-0",
                                                "-1",
                                                "a",
                                                "\xff",
                                                {'\0'},
                                                "\ufeff",
                                                "9223372036854775808",
                                                "18446744073709551617",
                                                std::string(30, '9'),
                                                std::string(60, '1')};
  const std::string_view ends = random.one_in(4) ? "\n" : " \n";
  const auto piece = [&] {
    const std::size_t start = text.substr(0, random.below(text.size() + 1)).find_last_of(ends) + 1;
    return std::pair(start, std::min(text.size(), text.find_first_of(ends, start)) - start);
  };
  const auto [first, second] = std::minmax({piece(), piece()});
  const auto [at, size] = random.one_in(2) ? first : second;
  std::string result = text;
  switch (random.below(10)) {
    case 0: return result.insert(random.below(text.size() + 1), random.pick(junk));
    case 1: return result.erase(random.below(text.size() + 1), 1);
    case 2: return result.replace(at, size, random.pick(junk));
    case 3: return result.erase(at, size + 1);
    case 4: return result.insert(at, text, at, size + 1);
    case 5: return result.replace(first.first, first.second, text, second.first, second.second);
    case 6:
      return result.replace(second.first, second.second, text, first.first, first.second)
          .replace(first.first, first.second, text, second.first, second.second);
    default:
      const Wide number = parse_integer(text.substr(at, size)).value_or(0);
      return result.replace(at, size, fmt::to_string(number + random.between(-2, 2)));
  }
}

int expected_verdict(const Format& format, const std::string& text) {
  return error_of([&] { read_strictly(format, text); }) == "no error" ? 42 : 43;
}

class Validator : public testing::Test {
 protected:
  /// Runs a shell command in the scratch folder, and returns its exit code.
  int run(const std::string& command) const {
    const int status =
        std::system(fmt::format("cd '{}' && {}", file("").string(), command).c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  int compile(const std::string& source, std::string_view flags) const {
    write_file(file("v.cpp"), source);
    return run(fmt::format("c++ {} -Wall -Wextra -Wpedantic -Wshadow -Werror v.cpp -o v", flags));
  }
  fs::path file(const std::string& name) const { return folder_.path() / name; }

 private:
  ScratchFolder folder_;
};

TEST_F(Validator, AgreesWithTheStrictReader) {
  const auto subjects = validator_subjects();
  // One program holds them all, since compiling the prelude is most of the cost.
  std::string source = "#include <iostream>\n";
  std::string table;
  std::string requests;
  std::vector<std::pair<const Format*, std::string>> trials;
  Random random{1};
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    const Format& format = subjects[i].format;
    const std::string own = validator_source(format);
    const std::size_t rules = own.find("\nstruct Checker");
    if (i == 0) source += own.substr(0, rules);
    source += fmt::format("namespace n{} {{{}}}\n", i, own.substr(rules));
    table += fmt::format("verdict<n{}::Checker>, ", i);
    for (std::size_t seed = 0; seed < 60; ++seed) {
      const auto& texts = subjects[i].texts;
      const std::string original =
          texts.empty() ? write(format, generate(format, small_recipe(format, 5, random), seed))
                        : texts[seed % texts.size()];
      for (int round = 0; round < 25; ++round) {
        std::string text = round == 0 ? original : corrupted(original, random);
        if (round > 20) text = corrupted(text, random);
        requests += fmt::format("{} {}\n{}", i, text.size(), text);
        trials.emplace_back(&format, std::move(text));
      }
    }
  }
  source += "int (*const verdicts[])(std::string (*)()) = {" + table + R"(};
    std::string request() {
      std::size_t size;
      std::cin >> size;
      std::string text(size, ' ');
      std::cin.ignore().read(text.data(), size);
      return text;
    }
    int main() {
      for (int i; std::cin >> i;) std::cout << verdicts[i](request) << '\n';
    })";
  ASSERT_EQ(compile(source, "-std=c++17 -O0 -D_GLIBCXX_ASSERTIONS"), 0);
  write_file(file("requests"), requests);
  ASSERT_EQ(run("./v <requests >verdicts 2>causes"), 0);

  const std::string output = read_file(file("verdicts"));
  const auto verdicts = split_lines(output);
  ASSERT_EQ(verdicts.size(), trials.size());
  std::size_t accepted = 0;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const auto& [format, text] = trials[i];
    ASSERT_EQ(parse_integer(verdicts[i]), expected_verdict(*format, text)) << format->text << "on\n"
                                                                           << printable(text);
    accepted += verdicts[i] == "42";
  }
  EXPECT_GT(accepted, trials.size() / 10);
  EXPECT_LT(accepted, trials.size() / 2);
}

TEST_F(Validator, IsAProgramThatExitsAsKattisExpects) {
  const Format format = parse_format("n:[1, 9]\ntree(n) w:[1, 5]\n");
  ASSERT_EQ(compile(validator_source(format), "-std=gnu++2b -O2"), 0);
  const auto outcome = [&](std::string_view text) {
    write_file(file("input"), text);
    const int code = run("./v --ignored <input 2>cause");
    return fmt::format("{} {}", code, read_file(file("cause")));
  };
  EXPECT_EQ(outcome("2\n1 2 5\n"), "42 ");
  EXPECT_EQ(outcome(""), "43 line 1: expected n, found the end of the input\n");
  EXPECT_EQ(outcome("2\n1 2 6\n"), "43 line 2: w is 6, but must be at most 5\n");
  EXPECT_EQ(outcome("3\n1 2 1\n2 1 1\n"), "43 line 3: this edge closes a cycle\n");
  EXPECT_EQ(outcome("1\n\r"), "43 line 2: expected the end of the input, found `\\x0d`\n");
}

}  // namespace
}  // namespace lockstep::gen
