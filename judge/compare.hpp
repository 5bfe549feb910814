#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lockstep {

struct Comparison {
  enum class Mode {
    /// White space only separates tokens.
    tokens,
    /// The same, but line breaks must match. Blank lines at the end do not count.
    lines,
    exact,
    /// The same lines of tokens, in any order. For an answer of one line, the same tokens.
    unordered,
  };

  Mode mode = Mode::tokens;
  /// Two numbers match if they differ by at most this, absolutely or relative to the expected one.
  std::optional<double> tolerance;
  /// Of ASCII letters.
  bool ignores_case = false;
};

/// Where two outputs part, as byte offsets into each.
struct Difference {
  std::size_t expected_at = 0;
  std::size_t actual_at = 0;
};

std::optional<Difference> compare(std::string_view expected, std::string_view actual,
                                  const Comparison& comparison);

/// For outputs that differ only in a way that problems often allow: the flag that accepts it.
std::optional<std::string> advice_on(std::string_view expected, std::string_view actual,
                                     const Comparison& comparison);

/// "line 2, token 3: expected `5`, got `7`".
std::string describe(Difference difference, std::string_view expected, std::string_view actual);

}  // namespace lockstep
