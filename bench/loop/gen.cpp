// A contestant's generator for `array`: n up to 8, and 10 operations.
#include <iostream>
#include <random>

int main(int, char** argv) {
  std::mt19937 random(std::atoi(argv[1]));
  const int n = random() % 8 + 1, q = 10;
  std::cout << n << ' ' << q << '\n';
  for (int i = 0; i < q; ++i) {
    const int kind = random() % 4 + 1, l = random() % n + 1;
    std::cout << kind << ' ' << l;
    if (kind <= 2) std::cout << ' ' << l + random() % (n - l + 1);
    if (kind == 2) std::cout << ' ' << int(random() % (2 * n - 1)) - n + 1;
    std::cout << '\n';
  }
}
