// libFuzzer's entry points for a target that defines make_target(). With both custom hooks defined
// libFuzzer changes no bytes itself, so corpus entries and crash files are legal judge inputs.
#include <algorithm>

#include "agreement.hpp"
#include "base/error.hpp"
#include "bytes.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "target.hpp"
#include "text_mutator.hpp"

namespace lockstep::targets {
namespace {

/// Tells libFuzzer to keep the input out of the corpus.
constexpr int rejected = -1;

const Target& target() {
  static const Target made = make_target();
  return made;
}

std::size_t store(std::string_view text, std::uint8_t* out) {
  std::ranges::copy(text, out);
  return text.size();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto& [format, solvers] = target();
  // libFuzzer tries blank inputs of its own when it starts.
  if (as_text(data, size).find_first_not_of(" \n") == std::string_view::npos) return rejected;
  try {
    require_agreement(solvers, gen::write(format, gen::read(format, as_text(data, size))));
    return 0;
  } catch (const IllegalInput& cause) {
    // The mutator makes no such input, so this is someone's file, which must not seem to pass.
    fmt::print(stderr, "lockstep: skipped an illegal or oversized input: {}\n", cause.what());
    return rejected;
  }
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  return store(mutate_text(target().format, as_text(data, size), "", max_size, seed), data);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* donor, std::size_t donor_size,
                                                 std::uint8_t* out, std::size_t max_size,
                                                 unsigned seed) {
  return store(
      mutate_text(target().format, as_text(data, size), as_text(donor, donor_size), max_size, seed),
      out);
}

}  // namespace lockstep::targets
