// In testlib's conventions: argv[1] is the hidden input, and exit code 1 is a wrong answer.
#include <cstdio>
#include <cstdlib>
#include <vector>

[[noreturn]] void reject(const char* why) {
  std::fprintf(stderr, "%s\n", why);
  std::exit(1);
}

int main(int, char** argv) {
  std::FILE* secret = std::fopen(argv[1], "r");
  int n;
  if (!secret || std::fscanf(secret, "%d", &n) != 1) return 3;
  std::vector<int> weight(n + 1);
  for (int i = 1; i <= n; ++i)
    if (std::fscanf(secret, "%d", &weight[i]) != 1) return 3;
  int queries_left = 0;
  for (int size = 1; size < n; size *= 2) queries_left += n;

  const auto read_position = [&] {
    int i;
    if (std::scanf("%d", &i) != 1 || i < 1 || i > n) reject("expected a position");
    return i;
  };
  std::printf("%d\n", n);
  for (char kind;;) {
    std::fflush(stdout);
    if (std::scanf(" %c", &kind) != 1 || (kind != '?' && kind != '!')) reject("expected ? or !");
    if (kind == '!') break;
    if (--queries_left < 0) reject("too many queries");
    const int i = read_position(), j = read_position();
    std::puts(weight[i] < weight[j] ? "<" : ">");
  }
  for (int rank = 1; rank <= n; ++rank)
    if (weight[read_position()] != rank) reject("the order is wrong");
}
