#include "fuzz/guided/driver.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <bit>

#include "gen/format/reader.hpp"
#include "gen/recipe/sizes.hpp"
#include "run/process/workers.hpp"

/// Null if libFuzzer was not linked.
extern "C" __attribute__((weak)) int LLVMFuzzerRunDriver(int* argc, char*** argv,
                                                         int (*target)(const std::uint8_t*,
                                                                       std::size_t));

namespace lockstep {
namespace {

using runtime::Trace;
using Bytes = std::span<const std::uint8_t>;

constexpr std::size_t max_cells = 1500;
constexpr std::size_t max_bytes = 1 << 16;
/// Cases that are not instant get this share of the time, and are kept only for new code.
constexpr double slow_share = 0.3;
constexpr std::size_t closeness_levels = 32;

struct Counters {
  std::array<std::uint8_t, Trace::block_slots> blocks;
  /// Coming nearer to a constant that the program compares with is progress too.
  std::array<std::array<std::uint8_t, closeness_levels>, Trace::comparison_slots> closeness;
};
__attribute__((section("__libfuzzer_extra_counters"), used, aligned(64))) Counters counters;

class Driver {
 public:
  explicit Driver(const DriverSetup& setup) : setup_(setup), inputs_(setup.context.inputs()) {}

  /// -1 keeps the input out of the corpus.
  int test(Bytes bytes) {
    Scoreboard& board = setup_.board;
    if (board.has_stopped || board.cases() >= setup_.options.cases.value_or(-1)) stop();
    std::optional<TestCase> test = parse(bytes);
    if (!test) return -1;
    const Stopwatch watch;
    try {
      if (inputs_.vet(*test, {})) return -1;
      const Judgement judgement = setup_.context.trial().run(
          setup_.program, *test, {.build = Build::traced, .patience = Budget::brief_patience});
      if (!is_instant(*test)) slow_time_ += watch.elapsed();
      if (judgement.is_failure()) stop_at(test->cells_text());
      ++(judgement.is_checked ? board.checked : board.unchecked);
      learn(*judgement.run.trace, is_instant(*test));
      return 0;
    } catch (const BrokenHelper&) {
      stop_at(test->cells_text());  // The tool will meet it again, and can report it.
    }
  }

  std::string mutate(Bytes bytes, Bytes other, unsigned seed) const {
    Random random(seed);
    const std::optional<TestCase> parent = parse(bytes);
    // The hints are from the latest run, which is this input's in all but the first of a chain.
    gen::MutationOptions options{.max_cells = max_cells, .hints = hints_};
    std::optional<gen::Case> donor;
    if (inputs_.follows_recipes() && parse(other))
      options.donor = donor.emplace(gen::read(*inputs_.format(), text_of(other)));
    const bool may_be_slow = slow_time_ < slow_share * age_.elapsed();
    for (int tries = random.one_in(50) ? 0 : 3; parent && tries > 0; --tries) {
      TestCase result = inputs_.mutate(*parent, random, options, {});
      if (may_be_slow || is_instant(result)) return std::move(result.text);
    }
    return draw_seed_case(inputs_, random, {}).value_or(TestCase{}).cells_text();
  }

 private:
  static bool is_instant(const TestCase& test) { return test.extent.total <= Budget::instant_size; }
  static std::string text_of(Bytes bytes) { return {bytes.begin(), bytes.end()}; }

  [[noreturn]] void stop() const {
    setup_.board.has_stopped = true;
    _exit(0);
  }

  [[noreturn]] void stop_at(std::string_view input) const {
    write_file(setup_.failure, input);
    stop();
  }

  std::optional<TestCase> parse(Bytes bytes) const {
    if (bytes.empty()) return std::nullopt;
    try {
      return read_case(inputs_.format().get(), text_of(bytes), "");
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  void learn(const Trace& trace, bool is_quick) {
    for (std::size_t slot = 0; slot < Trace::block_slots; ++slot) {
      counters.blocks[slot] = std::min<std::uint32_t>(trace.blocks[slot].count, is_quick ? 255 : 1);
    }
    hints_.clear();
    for (std::size_t slot = 0; slot < Trace::comparison_slots; ++slot) {
      const auto& [seen, wanted, distance, with_constant] = trace.comparisons[slot];
      // Small constants are loop bounds and tags, which any input reaches.
      if (distance == 0 || (wanted > -8 && wanted < 8) || (with_constant == 0 && distance < 8))
        continue;
      hints_.insert(hints_.end(), with_constant != 0 ? 3 : 1, {seen, wanted});
      const std::size_t level = distance <= 8 ? distance : 5 + std::bit_width(distance);
      if (with_constant != 0 && level < closeness_levels) counters.closeness[slot][level] = 1;
    }
  }

  const DriverSetup& setup_;
  const InputSpace& inputs_;
  std::vector<gen::Hint> hints_;
  Stopwatch age_;
  Seconds slow_time_{};
};

/// libFuzzer's callbacks carry no context.
std::optional<Driver> driver;

std::size_t deliver(const std::string& text, std::uint8_t* out, std::size_t room) {
  return text.size() > room ? 0 : text.copy(reinterpret_cast<char*>(out), room);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  return deliver(driver->mutate({data, size}, {}, seed), data, room);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second,
                                                 std::size_t second_size, std::uint8_t* out,
                                                 std::size_t room, unsigned seed) {
  return deliver(driver->mutate({first, first_size}, {second, second_size}, seed), out, room);
}

std::optional<TestCase> draw_seed_case(const InputSpace& inputs, Random& random,
                                       const Deadline& deadline) {
  gen::Recipe recipe;
  if (inputs.follows_recipes())
    recipe = gen::recipe_up_to(*inputs.format(), random.logarithmic(4, 2 * Budget::readable_size),
                               random);
  return inputs.draw(recipe, random.bits(), deadline);
}

bool has_libfuzzer() { return LLVMFuzzerRunDriver != nullptr; }

void drive_libfuzzer(const DriverSetup& setup, int index) {
  become_forked_worker(index);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  driver.emplace(setup);
  // Limits and crashes are the runner's business.
  Words words = {
      "lockstep",
      fs::absolute(setup.options.corpus),
      setup.seeds,
      fmt::format("-seed={}", derive_seed(setup.options.seed, index) % 1'000'000'000 + 1),
      fmt::format("-max_len={}", max_bytes),
      fmt::format("-artifact_prefix={}/", setup.seeds.string()),
      "-entropic_scale_per_exec_time=1",
      "-timeout=0",
      "-rss_limit_mb=0",
      "-detect_leaks=0",
      "-handle_int=0",
      "-handle_term=0",
      "-verbosity=0",
      "-print_funcs=0"};
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  int argc = static_cast<int>(words.size());
  char** argv = pointers.data();
  try {
    LLVMFuzzerRunDriver(&argc, &argv, [](const std::uint8_t* data, std::size_t size) {
      return driver->test({data, size});
    });
  } catch (...) {
    _exit(1);  // Or else this fork would go on as a second tool.
  }
  _exit(0);
}

}  // namespace lockstep
