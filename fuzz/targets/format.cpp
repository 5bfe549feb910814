// Any bytes, taken as a .fmt file, give a Format or an Error. A small case of that format reads
// back.
#include <optional>

#include "bytes.hpp"
#include "gen/constructs/grammar.hpp"
#include "gen/recipe/generate.hpp"
#include "round_trip.hpp"

namespace lockstep::targets {
namespace {

constexpr gen::Value small_size = 4;
constexpr double max_small_cells = 500;

/// Nothing if the format has no small case, or none that a few tries find.
std::optional<gen::Case> small_case(const gen::Format& format) {
  gen::Recipe recipe;
  for (const gen::Symbol* size : format.sizes()) recipe.sizes[size->full_name] = small_size;
  if (gen::estimated_cells(format, recipe) > max_small_cells) return std::nullopt;
  // The seed comes from the input, so that a crash file reproduces by itself.
  return gen::complete(format, {}, recipe, format.text.size());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const gen::Format format = gen::parse_format(std::string(as_text(data, size)));
    if (const auto input = small_case(format)) require_round_trip(format, *input);
  } catch (const Error& error) {
    if (*error.what() == '\0') abort_with("a format was refused without a reason");
  }
  return 0;
}

}  // namespace lockstep::targets
