#include "gen/validator/validator.hpp"

#include <fmt/ranges.h>

#include "gen/format/emitter.hpp"

namespace lockstep::gen {

std::string validator_source(const Format& format) {
  static constexpr std::pair<std::string_view, std::string_view> prelude[] = {
#include "validator_prelude.inc"
  };
  Emitter emitter(format, 2);
  format.root->emit(emitter);
  return fmt::format(R"({}
struct Checker : Input {{
  {}

  void check() {{
{}  }}
}};

int main() {{ return verdict<Checker>(standard_input); }}
)",
                     prelude[0].second, fmt::join(emitter.declarations(), "\n  "),
                     emitter.statements());
}

}  // namespace lockstep::gen
