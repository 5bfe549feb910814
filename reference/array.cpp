#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "reference/reference.hpp"
#include "reference/tokens.hpp"

namespace lockstep::reference {
namespace {

std::string min_max_sum_line(std::span<const int> range) {
  int min = range.front();
  int max = range.front();
  std::int64_t sum = 0;
  for (const int value : range) {
    min = std::min(min, value);
    max = std::max(max, value);
    sum += value;
  }
  return std::to_string(min) + ' ' + std::to_string(max) + ' ' + std::to_string(sum) + '\n';
}

void rotate_right(std::span<int> range, int shift) {
  const int length = static_cast<int>(range.size());
  shift %= length;
  if (shift < 0) shift += length;
  std::ranges::rotate(range, range.end() - shift);
}

}  // namespace

std::string solve_array(std::string_view input) {
  Tokens tokens(input);
  const int n = tokens.next_int();
  const int q = tokens.next_int();
  std::vector<int> values(n);
  std::iota(values.begin(), values.end(), 1);

  std::string output;
  for (int done = 0; done < q; ++done) {
    const int operation = tokens.next_int();
    if (operation == 1 || operation == 2) {
      const int l = tokens.next_int();
      const int r = tokens.next_int();
      const std::span<int> range = std::span(values).subspan(l - 1, r - l + 1);
      output += min_max_sum_line(range);
      if (operation == 1) {
        std::ranges::reverse(range);
      } else {
        rotate_right(range, tokens.next_int());
      }
    } else if (operation == 3) {
      output += std::to_string(values[tokens.next_int() - 1]) + '\n';
    } else {
      const auto found = std::ranges::find(values, tokens.next_int());
      output += std::to_string(found - values.begin() + 1) + '\n';
    }
  }

  for (const int value : values) output += std::to_string(value) + ' ';
  output.back() = '\n';
  return output;
}

}  // namespace lockstep::reference
