#include "fuzz/guided/driver.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <bit>

#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "gen/mutate/mutate.hpp"
#include "gen/recipe/generate.hpp"
#include "gen/recipe/sizes.hpp"
#include "judge/helpers.hpp"
#include "run/process/clock.hpp"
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
/// Inputs with larger sizes run slowly. They get this share of the time, and are kept only for new
/// code.
constexpr double quick_size = 600;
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
  explicit Driver(const DriverSetup& setup)
      : setup_(setup), format_(*setup.judge.problem().format) {}

  /// -1 keeps the input out of the corpus.
  int test(Bytes bytes) {
    Scoreboard& board = setup_.board;
    if (board.has_stopped || board.cases >= setup_.options.cases.value_or(-1)) stop();
    const auto input = parse(bytes);
    if (!input) return -1;
    Test test = make_test(format_, *input);
    const bool is_quick = test.extent.total <= quick_size;
    const Stopwatch watch;
    try {
      if (validator_objection(setup_.judge.problem(), test.text)) return -1;
      const Judgement judgement = setup_.judge.judge(
          setup_.program, test, {.build = Build::traced, .patience = Seconds(0.1)});
      if (judgement.was_cancelled()) stop();
      ++board.cases;
      if (!is_quick) slow_time_ += watch.elapsed();
      if (!judgement.is_failure()) {
        board.unchecked += !judgement.is_checked;
        learn(*judgement.run.trace, is_quick);
        return 0;
      }
    } catch (const BrokenHelper&) {
      ++board.cases;  // The tool will meet it again, and can report it.
    }
    write_file(setup_.failure, test.text);
    stop();
  }

  std::string mutate(Bytes bytes, Bytes other, unsigned seed) const {
    Random random(seed);
    const auto input = parse(bytes);
    const auto donor = parse(other);
    // The hints are from the latest run, which is this input's in all but the first of a chain.
    gen::MutationOptions options{.max_cells = max_cells, .hints = hints_};
    if (donor) options.donor = *donor;
    const bool may_be_slow = slow_time_ < slow_share * age_.elapsed();
    for (int tries = random.one_in(50) ? 0 : 3; input && tries > 0; --tries) {
      const gen::Case result = gen::mutate(format_, *input, random, options);
      if (may_be_slow || static_cast<double>(format_.size_of(result)) <= quick_size)
        return gen::write(format_, result);
    }
    const gen::Recipe recipe = gen::recipe_up_to(format_, random.logarithmic(4, 200), random);
    return gen::write(format_, gen::generate(format_, recipe, random.bits()));
  }

 private:
  [[noreturn]] void stop() const {
    setup_.board.has_stopped = true;
    _exit(0);
  }

  std::optional<gen::Case> parse(Bytes bytes) const {
    if (bytes.empty()) return std::nullopt;
    try {
      return gen::read(format_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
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
  const gen::Format& format_;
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
