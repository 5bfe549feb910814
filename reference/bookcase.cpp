#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "reference/reference.hpp"
#include "reference/tokens.hpp"

namespace lockstep::reference {
namespace {

int index_of(const std::vector<int>& shelf, int book) {
  return static_cast<int>(std::ranges::find(shelf, book) - shelf.begin());
}

void move_book(std::vector<int>& shelf, int book, std::string_view mode) {
  const int bottom = static_cast<int>(shelf.size()) - 1;
  const int from = index_of(shelf, book);
  const int to = mode == "T" ? 0 : mode == "B" ? bottom : from + to_int(mode);
  if (to < 0 || to > bottom) return;
  shelf.erase(shelf.begin() + from);
  shelf.insert(shelf.begin() + to, book);
}

}  // namespace

std::string solve_bookcase(std::string_view input) {
  Tokens tokens(input);
  const int n = tokens.next_int();
  const int m = tokens.next_int();
  std::vector<int> shelf(n);
  std::iota(shelf.begin(), shelf.end(), 1);

  std::string output;
  for (int done = 0; done < m; ++done) {
    const int operation = tokens.next_int();
    const int argument = tokens.next_int();
    if (operation == 1) {
      move_book(shelf, argument, tokens.next());
    } else if (operation == 2) {
      output += std::to_string(index_of(shelf, argument) + 1) + '\n';
    } else {
      output += std::to_string(shelf[argument - 1]) + '\n';
    }
  }
  return output;
}

}  // namespace lockstep::reference
