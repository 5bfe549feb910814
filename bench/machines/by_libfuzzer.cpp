// A libFuzzer target as it is usually written, with a FuzzedDataProvider.
#include <fuzzer/FuzzedDataProvider.h>

#include "subjects.hpp"

namespace {

struct Tally {
  ~Tally() { std::printf("and %lld operations\n", operations); }
  long long operations = 0;
} tally;

/// An operation that does not apply is marked, as an exception would be slow.
struct Provided {
  Number integer(Number low, Number high) {
    assume(low <= high);
    return is_legal ? bytes.ConsumeIntegralInRange(low, high) : low;
  }
  std::pair<Number, Number> pick(const auto& container) {
    const Number rank = integer(0, std::ssize(container) - 1);
    if (!is_legal) return {};
    return *std::next(container.begin(), rank);
  }
  void assume(bool condition) { is_legal &= condition; }

  FuzzedDataProvider& bytes;
  bool is_legal = true;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return with_subject([&]<class Subject>(Subject) {
    FuzzedDataProvider bytes(data, size);
    const Tested tested = make_tested<Subject>();
    typename Subject::Model model{};
    for (const long long before = tally.operations; bytes.remaining_bytes() > 0;) {
      Provided provided{bytes};
      const Call call =
          Subject::draw(provided.integer(0, Subject::names.size() - 1), model, provided);
      if (!provided.is_legal) continue;
      ++tally.operations;
      if (tested(call) == Subject::on_model(call, model)) continue;
      std::fprintf(stderr, "operations (%lld)\n", tally.operations - before);
      std::abort();
    }
    return 0;
  });
}
