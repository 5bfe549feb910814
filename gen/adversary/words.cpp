// Puts two words with one hash where a program will compare them. The first parameter is a Layout.
#include "gen/adversary/words.hpp"

#include "gen/adversary/canvas.hpp"
#include "gen/adversary/collision.hpp"
#include "gen/recipe/notable_numbers.hpp"
#include "gen/recipe/sizes.hpp"

namespace lockstep::gen {
namespace adversary {
namespace {

enum Layout {
  /// Every string is one word and then the other, and queries aim at the halves.
  joined,
  /// The strings are the two words in turn.
  apart,
  /// One word and then the other backwards, which looks like a palindrome.
  mirrored,
};

Fields strings_of(const Format& format) { return format.select(&Symbol::is_string); }

Value longest_string(const Format& format) {
  Value longest = 0;
  for (const Symbol* string : strings_of(format)) {
    const Symbol* const size = counter_of(format, string->id);
    longest =
        std::max(longest, size != nullptr ? limit_of(*size)
                                          : Interval::of_values().nearest(string->count.constant));
  }
  return longest;
}

/// Enough queries that some pick the right ends, and no more strings than it takes.
void size_for(const Format& format, Value length, Recipe& recipe) {
  constexpr Value queries = 1500;
  constexpr Value strings = 4;
  for (const Symbol* size : format.sizes())
    recipe.sizes[size->full_name] = std::min(queries, recipe.size_of(*size));
  for (const Symbol* string : strings_of(format)) {
    for (const Symbol& loop : format.symbols) {
      const Symbol* const size = loop.kind == Symbol::Kind::loop && loop.encloses(string->id)
                                     ? counter_of(format, loop.id)
                                     : nullptr;
      if (size != nullptr) recipe.sizes[size->full_name] = std::min(strings, recipe.size_of(*size));
    }
  }
  for (const Symbol* string : strings_of(format)) {
    if (const Symbol* const size = counter_of(format, string->id))
      recipe.sizes[size->full_name] = length;
  }
}

Case place_words(const Format& format, Recipe recipe, std::uint64_t seed, WordPair pair) {
  const auto layout = static_cast<Layout>(parameter(recipe, 0, {joined, mirrored}));
  const Value half = std::ssize(pair.first);
  if (layout == mirrored) std::ranges::reverse(pair.second);
  if (layout != apart) {
    std::ranges::copy(pair.second, std::back_inserter(pair.first));
    pair.second = pair.first;
  }
  size_for(format, std::ssize(pair.first), recipe);
  // Words that are taken for equal show only if what is added up for them does not cancel.
  for (const Symbol* weight : layout == apart ? quantities(format) : Fields{})
    recipe.patterns[weight->full_name] = Pattern::parse("uniform in 0.75..1");
  Canvas canvas(format, recipe, seed);
  for (const Symbol* string : strings_of(format)) {
    for (const Places& run : canvas.runs(*string)) {
      for (std::size_t i = 0; i < run.size(); ++i)
        canvas.set(run[i], i < pair.first.size() ? pair.first[i] : 0);
      std::swap(pair.first, pair.second);
    }
  }
  for (const Symbol* field : layout == apart ? Fields{} : positions(format)) {
    const std::vector<Value> ends =
        field->range.low > 0 ? std::vector<Value>{1, half, half + 1, 2 * half}
                             : std::vector<Value>{0, half - 1, half, 2 * half - 1, 2 * half};
    for (const std::size_t at : canvas.column(*field)) canvas.set(at, canvas.random().pick(ends));
  }
  return canvas.finish();
}

/// The constants that may be a hash's moduli, and those that may be its bases, the likeliest first.
std::pair<std::vector<Value>, std::vector<Value>> moduli_and_bases(
    const std::vector<Value>& constants) {
  constexpr std::size_t most_moduli = 3;
  constexpr std::size_t most_bases = 6;
  constexpr Value least_modulus = 500'000;
  std::vector<Value> moduli;
  std::vector<Value> bases;
  for (const Value constant : constants) {
    if (constant >= least_modulus && constant % 2 == 1 && constant % 5 != 0)
      moduli.push_back(constant);
    // Round numbers and their neighbours are the sizes of arrays, unless they are prime.
    if (constant > 9 && (constant < 1000 || constant % 1000 > 20 || is_prime(constant)))
      bases.push_back(constant);
  }
  std::ranges::sort(moduli, std::greater{});
  moduli.resize(std::min(moduli.size(), most_moduli));
  std::ranges::stable_sort(bases, {}, [&](Value base) {
    return std::pair(base % 2 == 0, std::ranges::count(moduli, base));
  });
  bases.resize(std::min(bases.size(), most_bases));
  return {moduli, bases};
}

/// Each guess is a base and a modulus for each hash of a single or a double one.
std::vector<std::vector<PolynomialHash>> guesses_from(const std::vector<Value>& constants) {
  const auto [moduli, bases] = moduli_and_bases(constants);
  std::vector<PolynomialHash> singles;
  for (const Value base : bases) {
    for (const Value modulus : moduli) {
      if (base < modulus) singles.push_back({base, modulus});
    }
  }
  std::vector<std::vector<PolynomialHash>> guesses;
  for (const PolynomialHash& single : singles) guesses.push_back({single});
  for (std::size_t second = 0; second < singles.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first)
      guesses.push_back({singles[first], singles[second]});
  }
  // The other of the two may wrap round 2^64, whatever its base.
  for (const PolynomialHash& single : singles) guesses.push_back({single, {}});
  return guesses;
}

}  // namespace

std::vector<Recipe> word_variants(const Format& format) {
  const Fields strings = strings_of(format);
  if (strings.empty()) return {};
  const auto holds_a_string = [&](const Symbol& loop) {
    return loop.kind == Symbol::Kind::loop && loop.encloses(strings[0]->id);
  };
  const bool has_several =
      strings.size() > 1 || std::ranges::any_of(format.symbols, holds_a_string);
  // An operation may change the strings, so each also gets them to itself.
  std::vector<Recipe> recipes = {{}};
  for (const Symbol* tag : format.tags())
    recipes.push_back({.phases = {{.mix = {{tag->name, 1}}}}});
  return with_each_parameter(recipes, has_several ? apart + 1 : joined + 1);
}

/// The second parameter: the words have 2 to that power letters. 10 is enough for 2^64, and 7 for
/// 2^32.
Case thue_morse_words(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  const Value room =
      longest_string(format) / (parameter(recipe, 0, {joined, mirrored}) == apart ? 1 : 2);
  const auto order = static_cast<int>(parameter(recipe, 1, {0, 16}, room >= 1024 ? 10 : 7));
  return place_words(format, recipe, seed, thue_morse_pair(order));
}

/// Further parameters: how many letters to use, and for each hash its base, its modulus (0 for
/// 2^64), and 1 if it reads backwards.
Case colliding_words(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  std::vector<PolynomialHash> hashes;
  const Interval natural{0, Interval::of_values().high};
  for (std::size_t at = 2; at + 1 < recipe.parameters.size(); at += 3)
    hashes.push_back({parameter(recipe, at, natural), parameter(recipe, at + 1, natural),
                      parameter(recipe, at + 2, {0, 1}) == 1});
  const Value room =
      longest_string(format) / (parameter(recipe, 0, {joined, mirrored}) == apart ? 1 : 2);
  const auto pair =
      collide(hashes, parameter(recipe, 1, {2, 94}, 2), std::min<Value>(room, 1 << 20));
  return place_words(format, recipe, seed, pair.value_or(thue_morse_pair(0)));
}

}  // namespace adversary

std::vector<Recipe> colliding_word_recipes(const Format& format,
                                           const std::vector<Value>& constants) {
  using namespace adversary;
  // Two letters work in any alphabet, but need some forty places.
  const std::vector<Value> alphabets =
      longest_string(format) >= 80 ? std::vector<Value>{2} : std::vector<Value>{26, 10};
  const std::vector<Recipe> variants = word_variants(format);
  std::vector<Recipe> recipes;
  const auto add = [&](Recipe recipe, const std::vector<PolynomialHash>& hashes, Value letters) {
    recipe.construction = "colliding-words";
    recipe.parameters.push_back(letters);
    for (const auto [base, modulus, is_backwards] : hashes)
      recipe.parameters.insert(recipe.parameters.end(), {base, modulus, is_backwards});
    recipes.push_back(std::move(recipe));
  };
  for (const std::vector<PolynomialHash>& forwards : guesses_from(constants)) {
    std::vector<PolynomialHash> backwards = forwards;
    for (PolynomialHash& hash : backwards) hash.is_backwards = true;
    for (Recipe variant : variants) {
      for (const Value letters : alphabets) {
        add(variant, forwards, letters);
        add(variant, backwards, letters);
      }
      if (forwards.size() > 1 || std::exchange(variant.parameters[0], mirrored) != joined) continue;
      add(variant, {forwards[0], backwards[0]}, alphabets[0]);
    }
  }
  return recipes;
}

}  // namespace lockstep::gen
