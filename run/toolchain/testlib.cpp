#include "run/toolchain/testlib.hpp"

#include <regex>

namespace lockstep {

std::string recording_testlib(const std::string& original) {
  // Every other function of random_t ends in one of these. The original gets another name.
  static const std::regex bounded(R"(\b(int|long long) next\(\1 n\)\s*\{)");
  static const std::regex fraction(R"(\bdouble next\(\)\s*\{)");
  return std::regex_replace(
      std::regex_replace(
          original, bounded,
          "$1 next($1 n) { return ($1)lockstep_draw(n - 1, own_next(n)); } $1 own_next($1 n) {"),
      fraction,
      "double next() { const double steps = 1ULL << 53; "
      "return lockstep_draw(steps - 1, own_next() * steps) / steps; } double own_next() {");
}

}  // namespace lockstep
