#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gen/format/interval.hpp"

namespace lockstep::gen {

/// h = h * base + letter, over a word or over its reverse.
struct PolynomialHash {
  Value base = 0;
  /// 0 for 2^64.
  Value modulus = 0;
  bool is_backwards = false;
};

/// Letters are ranks in an alphabet.
using Word = std::vector<Value>;

/// Two different words of one length. What a program adds to each letter cancels between them.
struct WordPair {
  Word first;
  Word second;
};

/// The Thue-Morse word of 2^order letters, and its complement.
WordPair thue_morse_pair(int order);

/// Words over the first `letters` that collide in all the hashes. The pair for each hash serves as
/// the two letters for the next, so lengths multiply. Nothing if they would pass `longest`.
std::optional<WordPair> collide(std::span<const PolynomialHash> hashes, Value letters,
                                Value longest);

}  // namespace lockstep::gen
