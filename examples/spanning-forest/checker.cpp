// Usage: checker INPUT OUTPUT ANSWER. The exit codes are testlib's.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

enum Verdict { kAccepted = 0, kWrong = 1, kJuryWrong = 3 };

struct Edge {
  int u, v, w;
};

[[noreturn]] void quit(Verdict verdict, const std::string& message) {
  std::fprintf(stderr, "%s%s\n", verdict == kJuryWrong ? "jury: " : "", message.c_str());
  std::exit(verdict);
}

int find(std::vector<int>& parent, int v) {
  while (parent[v] != v) v = parent[v] = parent[parent[v]];
  return v;
}

// The weight of the spanning forest in a file. Quits with `blame` if the file does not hold one.
long long read_forest(const char* path, int n, const std::vector<Edge>& edges, Verdict blame) {
  std::ifstream in(path);
  const int m = static_cast<int>(edges.size());
  int count;
  if (!(in >> count) || count < 0 || count > m) quit(blame, "expected a count from 0 to m");
  std::vector<int> parent(n + 1);
  for (int v = 1; v <= n; v++) parent[v] = v;
  long long weight = 0;
  while (count--) {
    int number;
    if (!(in >> number) || number < 1 || number > m) quit(blame, "expected an edge from 1 to m");
    const Edge& e = edges[number - 1];
    const int a = find(parent, e.u), b = find(parent, e.v);
    if (a == b) quit(blame, "edge " + std::to_string(number) + " is repeated or closes a cycle");
    parent[a] = b;
    weight += e.w;
  }
  if (char extra; in >> extra) quit(blame, "extra text after the last edge");
  for (const Edge& e : edges) {
    if (find(parent, e.u) == find(parent, e.v)) continue;
    quit(blame, "vertices " + std::to_string(e.u) + " and " + std::to_string(e.v) +
                    " are not connected");
  }
  return weight;
}

int main(int argc, char** argv) {
  if (argc < 4) quit(kJuryWrong, "usage: checker INPUT OUTPUT ANSWER");
  std::ifstream input(argv[1]);
  int n, m;
  if (!(input >> n >> m)) quit(kJuryWrong, "cannot read the input");
  std::vector<Edge> edges(m);
  for (Edge& e : edges) {
    if (!(input >> e.u >> e.v >> e.w)) quit(kJuryWrong, "cannot read the input");
  }
  const long long best = read_forest(argv[3], n, edges, kJuryWrong);
  const long long found = read_forest(argv[2], n, edges, kWrong);
  const std::string weight = "the output weighs " + std::to_string(found);
  if (found == best) quit(kAccepted, "ok: " + weight);
  quit(found > best ? kWrong : kJuryWrong, weight + ", the answer " + std::to_string(best));
}
