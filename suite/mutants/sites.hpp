#pragma once

#include "suite/mutants/code.hpp"

namespace lockstep::mutants {

/// A stretch of a function that a switch can replace while the program runs.
struct Site {
  enum class Kind {
    /// An expression that is a statement, without its semicolon.
    statement,
    /// The same in the head of a `for`.
    effect,
    /// Of an `if`, and of a loop.
    branch,
    loop,
    value,
    /// `return`, `break` or `continue`, with its semicolon.
    jump,
  };

  Kind kind = Kind::statement;
  Tokens tokens;

  std::size_t begin() const { return tokens.front().offset; }
  std::size_t end() const { return tokens.back().end(); }
};

/// In the order of the text. None overlaps another.
std::vector<Site> sites_of(const Code& code);

}  // namespace lockstep::mutants
