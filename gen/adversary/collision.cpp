#include "gen/adversary/collision.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "base/random.hpp"

namespace lockstep::gen {
namespace {

/// Up to here, a birthday search needs under a million words.
constexpr Value birthday_limit = Value{1} << 36;
constexpr int thue_morse_order = 10;

Value times(Value a, Value b, Value modulus) { return static_cast<Value>(Wide{a} * b % modulus); }

/// Among some times sqrt(modulus) random words, two collide.
std::optional<WordPair> by_birthday(Value base, Value modulus, Value letters, Value longest) {
  Value length = 1;
  for (Wide words = letters; words < 64 * Wide{modulus}; words *= letters) ++length;
  length = std::min(length, longest);
  // Each word joins two random halves, so that its hash is one addition.
  const auto spell = [&](std::uint64_t seed, Value size) {
    Random random(seed);
    Word word(size);
    for (Value& letter : word) letter = random.between(0, letters - 1);
    return word;
  };
  const auto hash = [&](const Word& word, Value shift) {
    Value sum = 0;
    for (const Value letter : word) sum = (times(sum, base, modulus) + letter) % modulus;
    for (Value i = 0; i < shift; ++i) sum = times(sum, base, modulus);
    return sum;
  };
  const auto join = [&](std::pair<int, int> halves) {
    Word word = spell(2 * halves.first, length / 2);
    std::ranges::copy(spell(2 * halves.second + 1, length - length / 2), std::back_inserter(word));
    return word;
  };
  constexpr int most_halves = 1024;
  std::vector<Value> heads;
  std::vector<Value> tails;
  std::unordered_map<Value, std::pair<int, int>> seen;
  for (int newest = 0; newest < most_halves; ++newest) {
    heads.push_back(hash(spell(2 * newest, length / 2), length - length / 2));
    tails.push_back(hash(spell(2 * newest + 1, length - length / 2), 0));
    for (int other = 0; other <= 2 * newest; ++other) {
      const auto halves =
          other <= newest ? std::pair(newest, other) : std::pair(other - newest - 1, newest);
      const auto [entry, is_new] =
          seen.try_emplace((heads[halves.first] + tails[halves.second]) % modulus, halves);
      if (!is_new && join(entry->second) != join(halves))
        return WordPair{join(entry->second), join(halves)};
    }
  }
  return std::nullopt;
}

/// Sorts the powers of the base, subtracts neighbours, and repeats until a difference is 0. The
/// signs that the powers have in it say where the words differ.
std::optional<WordPair> by_tree(Value base, Value modulus, Value length) {
  struct Sum {
    Value value;
    std::vector<Value> added;
    std::vector<Value> subtracted;
  };
  std::vector<Sum> sums;
  for (Value place = length - 1, power = 1; place >= 0;
       --place, power = times(power, base, modulus))
    sums.push_back({power, {place}});
  for (; !sums.empty(); sums.resize(sums.size() / 2)) {
    std::ranges::stable_sort(sums, {}, &Sum::value);
    if (sums[0].value == 0) {
      WordPair pair{Word(length), Word(length)};
      for (const Value place : sums[0].added) pair.first[place] = 1;
      for (const Value place : sums[0].subtracted) pair.second[place] = 1;
      return pair;
    }
    for (std::size_t i = 0; 2 * i + 1 < sums.size(); ++i) {
      Sum difference = std::move(sums[2 * i + 1]);
      difference.value -= sums[2 * i].value;
      std::ranges::copy(sums[2 * i].subtracted, std::back_inserter(difference.added));
      std::ranges::copy(sums[2 * i].added, std::back_inserter(difference.subtracted));
      sums[i] = std::move(difference);
    }
  }
  return std::nullopt;
}

/// For a hash that reads forwards, and whose letters are `block` real letters long.
std::optional<WordPair> collide_one(const PolynomialHash& hash, Value block, Value letters,
                                    Value longest) {
  if (hash.modulus < 2)
    return longest >> thue_morse_order > 0 ? std::optional(thue_morse_pair(thue_morse_order))
                                           : std::nullopt;
  Value base = 1;
  for (Value i = 0; i < block; ++i) base = times(base, hash.base % hash.modulus, hash.modulus);
  if (hash.modulus <= birthday_limit) return by_birthday(base, hash.modulus, letters, longest);
  for (Value length = 256; length <= std::min<Value>(longest, 1 << 15); length *= 2) {
    if (auto pair = by_tree(base, hash.modulus, length)) return pair;
  }
  return std::nullopt;
}

}  // namespace

WordPair thue_morse_pair(int order) {
  WordPair pair;
  for (unsigned i = 0; i < 1U << order; ++i) {
    pair.first.push_back(std::popcount(i) % 2);
    pair.second.push_back(1 - pair.first.back());
  }
  return pair;
}

std::optional<WordPair> collide(std::span<const PolynomialHash> hashes, Value letters,
                                Value longest) {
  std::optional<WordPair> result;
  for (const PolynomialHash& hash : hashes) {
    const Value block = result ? std::ssize(result->first) : 1;
    std::optional<WordPair> pair = collide_one(hash, block, result ? 2 : letters, longest / block);
    if (!pair) return std::nullopt;
    for (Word* word : {&pair->first, &pair->second}) {
      if (hash.is_backwards) std::ranges::reverse(*word);
      if (!result) continue;
      for (const Value letter : std::exchange(*word, {}))
        std::ranges::copy(letter == 0 ? result->first : result->second, std::back_inserter(*word));
    }
    result = std::move(pair);
  }
  return result;
}

}  // namespace lockstep::gen
