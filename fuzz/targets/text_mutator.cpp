#include "text_mutator.hpp"

#include "base/error.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "gen/mutate/mutate.hpp"
#include "gen/recipe/generate.hpp"
#include "gen/recipe/swarm.hpp"

namespace lockstep::targets {
namespace {

constexpr int max_tries = 4;
/// Small edits seldom build a long regular run, such as a sweep that degenerates a splay tree.
/// A recipe makes one at a stroke.
constexpr std::size_t odds_of_fresh_case = 32;

std::optional<gen::Case> read_if_legal(const gen::Format& format, std::string_view text) {
  if (text.empty()) return std::nullopt;
  try {
    return gen::read(format, text);
  } catch (const IllegalInput&) {
    return std::nullopt;
  }
}

gen::Case fresh_case(const gen::Format& format, Random& random) {
  constexpr gen::Value pattern_scale = 64;
  gen::Recipe recipe = gen::random_recipe(format, pattern_scale, random);
  for (const gen::Symbol* size : format.sizes()) {
    recipe.sizes[size->full_name] = random.logarithmic(size->range.low, size->range.high);
  }
  return gen::generate(format, recipe, random.bits());
}

}  // namespace

std::string mutate_text(const gen::Format& format, std::string_view input, std::string_view donor,
                        std::size_t max_bytes, std::uint64_t seed) {
  Random random(seed);
  const auto original = read_if_legal(format, input);
  const auto spliced = read_if_legal(format, donor);
  // A cell takes at least a character and a separator.
  gen::MutationOptions options{.max_cells = max_bytes / 2};
  if (spliced) options.donor = *spliced;
  for (int tries = 0; tries < max_tries; ++tries) {
    const bool start_afresh = !original || random.one_in(odds_of_fresh_case);
    std::string text =
        gen::write(format, start_afresh ? fresh_case(format, random)
                                        : gen::mutate(format, *original, random, options));
    if (text.size() <= max_bytes) return text;
  }
  return {};
}

}  // namespace lockstep::targets
