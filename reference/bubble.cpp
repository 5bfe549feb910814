#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "reference/reference.hpp"
#include "reference/tokens.hpp"

namespace lockstep::reference {

void bubble_pass(std::vector<int>& values) {
  for (auto index = std::ssize(values) - 1; index > 0; --index) {
    if (values[index - 1] > values[index]) std::swap(values[index - 1], values[index]);
  }
}

std::string solve_bubble(std::string_view input) {
  Tokens tokens(input);
  const int n = tokens.next_int();
  const int q = tokens.next_int();
  std::vector<int> values(n);
  for (int& value : values) value = tokens.next_int();

  std::string output;
  for (int done = 0; done < q; ++done) {
    const int operation = tokens.next_int();
    if (operation == 1) {
      bubble_pass(values);
    } else if (operation == 2) {
      output += std::to_string(values[tokens.next_int() - 1]) + '\n';
    } else {
      const auto found = std::ranges::find(values, tokens.next_int());
      output += std::to_string(found - values.begin() + 1) + '\n';
    }
  }
  return output;
}

}  // namespace lockstep::reference
