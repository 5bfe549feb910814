// The library's structures at n = 300000 and at ten times that, with n uniform operations, beside
// std::set. Caches make any n log n structure grow faster than n log n; std::set shows by how much.
#include <malloc.h>

#include <numeric>
#include <set>

#include "base/clock.hpp"
#include "base/random.hpp"
#include "bench/shell.hpp"
#include "lockstep/batched_array.hpp"
#include "lockstep/rank_set.hpp"
#include "lockstep/splay_tree.hpp"
#include "lockstep/treap.hpp"

namespace lockstep::bench {
namespace {

constexpr int usual_size = 300'000;

struct Use {
  /// Of the answers, so that they have to be worked out.
  std::int64_t checksum = 0;
  /// In use at the end, while the structure is still there.
  std::size_t heap_bytes = 0;
};

std::size_t heap_bytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

/// Counts the summaries that a tree adds up, which no cache has a say in.
struct Counting {
  static inline std::uint64_t additions = 0;
  static Counting of(int /*value*/) { return {}; }
  Counting operator+(const Counting& /*other*/) const {
    ++additions;
    return {};
  }
};

Operation random_operation(int n, Random& random) {
  const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
  const int first = below(n);
  const int last = first + 1 + below(n - first);
  switch (random.below(4)) {
    case 0: return {Operation::reverse, first, first, last};
    case 1: return {Operation::rotate, first, first + below(last - first), last};
    case 2: return {Operation::value_at, first};
    default: return {Operation::position_of, first + 1};
  }
}

template <class Tree>
Use use_tree(int n, Random random) {
  std::vector<int> values(n);
  std::iota(values.begin(), values.end(), 1);
  Tree tree(std::move(values));
  std::int64_t checksum = 0;
  for (int done = 0; done < n; ++done) {
    const Operation each = random_operation(n, random);
    if (each.kind == Operation::reverse) tree.reverse(each.first, each.last);
    if (each.kind == Operation::rotate) tree.rotate(each.first, each.middle, each.last);
    if (each.kind == Operation::value_at) checksum += tree.at(each.first);
    if (each.kind == Operation::position_of) checksum += tree.position_of(each.first);
  }
  return {checksum, heap_bytes()};
}

Use use_batches(int n, Random random) {
  constexpr int at_once = 10'000;
  BatchedArray array(n);
  std::vector<Operation> operations(at_once);
  std::int64_t checksum = 0;
  for (int done = 0; done < n; done += at_once) {
    for (Operation& each : operations) each = random_operation(n, random);
    array.perform(operations);
    for (const Operation& each : operations) checksum += each.answer;
  }
  return {checksum, heap_bytes()};
}

Use use_rank_set(int n, Random random) {
  RankSet set(n, 0, n / 2);
  std::int64_t checksum = 0;
  for (int done = 0; done < n; ++done) {
    const int key = static_cast<int>(random.below(n));
    set.contains(key) ? set.erase(key) : set.insert(key);
    checksum += set.rank(key) + set.select(static_cast<int>(random.below(set.size())));
  }
  return {checksum, heap_bytes()};
}

Use use_standard_set(int n, Random random) {
  std::set<std::uint64_t> set;
  for (int done = 0; done < n; ++done) set.insert(random.bits());
  return {std::ssize(set), heap_bytes()};
}

struct Structure {
  std::string_view name;
  Use (*use)(int n, Random random);
  /// The same with Counting as its summary, if it takes one.
  Use (*count)(int n, Random random) = nullptr;
};

void measure(const Structure& structure, int rounds) {
  std::array<std::vector<double>, 2> seconds;
  std::array<double, 2> bytes{};
  std::array<double, 2> additions{};
  for (int round = 0; round < rounds; ++round) {
    for (const int step : {0, 1}) {
      const int n = step == 0 ? usual_size : 10 * usual_size;
      malloc_trim(0);  // Or else each run would tidy up after the last.
      const std::size_t before = heap_bytes();
      const Stopwatch watch;
      const Use use = structure.use(n, Random(round));
      seconds.at(step).push_back(watch.elapsed().count());
      if (use.checksum == 0) fail("{} answered nothing", structure.name);
      bytes.at(step) = static_cast<double>(use.heap_bytes - before);
      if (round > 0 || structure.count == nullptr) continue;
      structure.count(n, Random(round));
      additions.at(step) = static_cast<double>(std::exchange(Counting::additions, 0));
    }
  }
  fmt::print(
      "{:<13} {:4.0f} ms, {:5.2f} MiB; at ten times the size, time {:.1f}x, memory {:.1f}x{}\n",
      structure.name, 1000 * median(seconds[0]), bytes[0] / mebibyte,
      median(seconds[1]) / median(seconds[0]), bytes[1] / bytes[0],
      structure.count == nullptr ? ""
                                 : fmt::format(", additions {:.1f}x", additions[1] / additions[0]));
}

}  // namespace
}  // namespace lockstep::bench

int main() {
  using namespace lockstep;
  using namespace lockstep::bench;
  return run_main([] {
    for (const Structure& structure : std::to_array<Structure>(
             {{"std::set", use_standard_set},
              {"Treap", use_tree<Treap<int, MinMaxSum>>, use_tree<Treap<int, Counting>>},
              {"SplayTree", use_tree<SplayTree<int, MinMaxSum>>,
               use_tree<SplayTree<int, Counting>>},
              {"RankSet", use_rank_set},
              {"BatchedArray", use_batches}})) {
      measure(structure, 3);
    }
  });
}
