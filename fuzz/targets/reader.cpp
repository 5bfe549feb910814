// Any bytes, taken as an input, give a case that reads back or IllegalInput. Each input is tried
// against every format here, so that corpus entries need no header to say which is theirs.
#include <array>
#include <vector>

#include "base/text.hpp"
#include "builtin/problem_files.hpp"
#include "bytes.hpp"
#include "gen/constructs/grammar.hpp"
#include "round_trip.hpp"

namespace lockstep::targets {
namespace {

/// The constructs that the built-in problems do not use.
constexpr std::array other_formats{
    R"(n:[0, 5e5] q:[1, 5e5]
a:list(n, [0, 998244353))
let size = n
repeat q
  case insert i:[0, size] x:[0, 998244353) then size += 1
  case erase i:[0, size) then size -= 1
  case sum l:[0, size) r:(l, size]
)",
    R"(t:[1, 1e4]
repeat t
  n:[2, 2e5]
  s:string(n, "01")
  tree(n) w:[1, 1e9]
require sum(n) <= 2e5
)",
    R"("graph" n:[1, 100] m:[0, 100]
graph(n, m, connected, simple)
p:parents(n)
a:list(n, [-1e18, 1e18], sorted, distinct)
)",
    R"(repeat [1, 100] until "0 0"
  x:real([-1, 1], digits=2) s:string([1, 10], "a-z")
repeat [0, 100]
  u:[1, 9] v:[1, 9] where u != v
)",
    R"(n:[1, 100] q:[1, 100]
let f = forest(n), names = pool()
repeat q
  case link (u, v):apart(f) then f += (u, v); s:string([1, 3], "a-z") then names += s
  case cut (u, v):pick(f) then f -= (u, v)
    s:pick(names) b:brackets([2, 10]) x:digits([1, 30]) where count(x, "0") < 3
)",
    R"(n:[3, 100]
polygon(n, [-1e18, 1e18])
graph(n, n, bipartite, strongly_connected)
)",
};

std::vector<gen::Format> parse_formats() {
  std::vector<gen::Format> formats;
  for (const std::string& problem : builtin::problem_names()) {
    formats.push_back(gen::parse_format(builtin::problem_files(problem).at("input.fmt")));
  }
  for (const char* text : other_formats) formats.push_back(gen::parse_format(text));
  return formats;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::vector<gen::Format> formats = parse_formats();
  const std::string text = plain_text(std::string(as_text(data, size)));
  for (const gen::Format& format : formats) {
    try {
      require_round_trip(format, gen::read(format, text));
    } catch (const IllegalInput& error) {
      if (*error.what() == '\0') abort_with("an input was refused without a reason");
    }
  }
  return 0;
}

}  // namespace lockstep::targets
