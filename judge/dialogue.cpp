#include "judge/dialogue.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace lockstep {

std::string dialogue_of(const Run& run) {
  const Conversation& talk = *run.conversation;
  std::string text;
  std::array<std::size_t, 2> starts{};
  for (const auto [is_programs, end] : talk.turns) {
    const std::string_view said = is_programs ? run.output : talk.partner.output;
    const std::size_t start = std::exchange(starts.at(is_programs), end);
    for (const std::string_view line : split_lines(said.substr(start, end - start)))
      text += fmt::format("{:<11} {}\n", is_programs ? "program" : "interactor", line);
  }
  return text;
}

}  // namespace lockstep
