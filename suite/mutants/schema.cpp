#include "suite/mutants/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lockstep::mutants {
namespace {

/// It runs in each fork of a fork server, before the program's own initialisers. It goes by the
/// linker's names, so as to need no header and to clash with none.
constexpr std::string_view switchboard = R"(static char lockstep_switch[{0}];
extern int lockstep_open(const char*, int, ...) __asm__("open64");
extern long lockstep_pread(int, void*, unsigned long, long) __asm__("pread64");
__attribute__((constructor(102))) static void lockstep_start(void) {{
  lockstep_pread(lockstep_open("{1}", 0), lockstep_switch, {0}, 0);
}}
)";

/// How a site chooses between its versions.
struct Frame {
  std::string_view open = "(";
  std::string_view alternative;
  std::string_view otherwise;
  std::string_view close = ")";
};

Frame frame_of(Site::Kind kind) {
  switch (kind) {
    case Site::Kind::jump: return {"{", "if ({}) {{ {}\n}} else", "{}\n", "}"};
    case Site::Kind::value: return {.alternative = "{} ? ({}\n) :", .otherwise = "({}\n)"};
    case Site::Kind::branch:
    case Site::Kind::loop: return {.alternative = "{} ? !!({}\n) :", .otherwise = "!!({}\n)"};
    default: return {.alternative = "{} ? (void)({}\n) :", .otherwise = "(void)({}\n)"};
  }
}

/// A precompiled header must come first.
std::size_t place_for_switchboard(std::string_view source) {
  const std::size_t header = source.find("bits/stdc++.h");
  const bool is_first = header != std::string_view::npos &&
                        source.find('#') == source.rfind('#', header) &&
                        source.substr(0, header).find("/*") == std::string_view::npos;
  if (is_first) return source.find('\n', header) + 1;
  return source.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

}  // namespace

char number_at_site(const std::vector<Mutant>& mutants, std::size_t index) {
  return static_cast<char>(
      std::ranges::count(std::span(mutants).first(index + 1), mutants[index].site, &Mutant::site));
}

Schema schema_of(std::string_view source, const std::vector<Site>& sites,
                 const std::vector<Mutant>& mutants, const std::vector<std::size_t>& chosen) {
  Schema schema;
  int line = 1;
  const auto add = [&](std::string_view text, std::span<const std::size_t> owners = {}) {
    const int first = std::exchange(line, line + static_cast<int>(std::ranges::count(text, '\n')));
    for (int each = first; each < line; ++each) {
      for (const std::size_t owner : owners) schema.by_line.emplace(each, owner);
    }
    schema.text += text;
  };
  std::size_t copied = place_for_switchboard(source);
  add(source.substr(0, copied));
  add(fmt::format(switchboard, sites.size() + 1, switches_file));
  for (auto first = chosen.begin(); first != chosen.end();) {
    const std::size_t index = *mutants[*first].site;
    const auto last = std::find_if(first, chosen.end(),
                                   [&](std::size_t each) { return mutants[each].site != index; });
    const std::span<const std::size_t> here(std::exchange(first, last), last);
    const Site& site = sites[index];
    const std::string_view original = source.substr(site.begin(), site.end() - site.begin());
    const Frame frame = frame_of(site.kind);
    add(source.substr(copied, site.begin() - copied));
    add(fmt::format("\n{}", frame.open));
    for (const std::size_t& each : here) {
      const std::string version = mutants[each].applied_to(original, site.begin());
      const std::string is_on =
          fmt::format("lockstep_switch[{}] == {}", index, int{number_at_site(mutants, each)});
      add(fmt::format(fmt::runtime(frame.alternative), is_on, version.empty() ? "0" : version) +
              '\n',
          {&each, 1});
    }
    add(fmt::format(fmt::runtime(frame.otherwise), original) + fmt::format("{}\n", frame.close),
        here);
    copied = site.end();
  }
  add(source.substr(copied));
  return schema;
}

}  // namespace lockstep::mutants
