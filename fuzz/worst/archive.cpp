#include "fuzz/worst/archive.hpp"

namespace lockstep {
namespace {

constexpr std::size_t max_leaders = 16;

}  // namespace

void Archive::add(const MeasuredPtr& measured) {
  const auto challenge = [&](Record& record, auto score) {
    if (static_cast<double>(score) > record.score) record = {static_cast<double>(score), measured};
  };
  for (const auto& [address, count] : measured->projected_blocks)
    challenge(blocks_[address], count);
  challenge(stack_, measured->cost.stack_bytes);
  if (with_clock_) {
    challenge(memory_, measured->cost.peak_bytes);
    challenge(cpu_, measured->cost.cpu.count());
  }
  // Near copies of one recipe would crowd out all other ideas.
  const auto twin = std::ranges::find_if(leaders_, [&](const MeasuredPtr& leader) {
    return std::abs(leader->projected_work - measured->projected_work) <=
           0.01 * measured->projected_work;
  });
  if (twin == leaders_.end()) {
    leaders_.push_back(measured);
  } else if ((*twin)->projected_work < measured->projected_work) {
    *twin = measured;
  }
  std::ranges::stable_sort(leaders_, std::greater{}, &Measured::projected_work);
  leaders_.resize(std::min(leaders_.size(), max_leaders));
}

const Measured& Archive::pick(Random& random) const {
  if (const Record* other = random.pick(std::array{&stack_, &memory_, &cpu_});
      other->holder && random.one_in(8)) {
    return *other->holder;
  }
  if (blocks_.empty() || random.one_in(2))
    return *leaders_[random.logarithmic(0, leaders_.size() - 1)];
  const auto any = [&] {
    return &std::next(blocks_.begin(), random.below(blocks_.size()))->second;
  };
  return *std::ranges::max({any(), any()}, {}, &Record::score)->holder;
}

std::vector<MeasuredPtr> Archive::other_extremes(const Cost& usual) const {
  std::vector<MeasuredPtr> found;
  if (stack_.score > 2 * static_cast<double>(usual.stack_bytes)) found.push_back(stack_.holder);
  if (memory_.score > 1.5 * static_cast<double>(usual.peak_bytes)) found.push_back(memory_.holder);
  if (cpu_.score > 3 * usual.cpu.count()) found.push_back(cpu_.holder);
  return found;
}

}  // namespace lockstep
