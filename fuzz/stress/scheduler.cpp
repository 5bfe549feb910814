#include "fuzz/stress/scheduler.hpp"

namespace lockstep {
namespace {

using Pace = Share::Pace;

/// A stage's first cases wait for servers to start, which must not cost a cheap one its share.
constexpr std::uint64_t warming_cases = 6;

}  // namespace

void Scheduler::add(Share share, std::uint64_t count, Seconds lifetime) {
  const bool has_no_turns = share.pace == Pace::turn && bounds_.cases;
  lanes_.push_back({.share = share,
                    .count = count,
                    .expiry = age() + lifetime,
                    .has_ended = count == 0 || has_no_turns});
}

Scheduler::Lane* Scheduler::first_lane(Pace pace) {
  const auto lane = std::ranges::find_if(lanes_, [&](const Lane& each) {
    return each.share.pace == pace && !each.has_ended && age() < each.expiry;
  });
  return lane == lanes_.end() ? nullptr : &*lane;
}

Scheduler::Lane* Scheduler::neediest_lane() {
  if (bounds_.cases && issued_ >= *bounds_.cases) return nullptr;
  if (!start_) start_ = clock_();
  const Seconds age = this->age();
  const Seconds first_turn =
      Budget::share_before_turns * std::min(bounds_.time, Budget::most_time_for_turns);
  // A turn learns from many runs, so a slow program first gets the cases that need none.
  const bool awaits_turn =
      first_lane(Pace::turn) != nullptr && finished_ >= Budget::cases_before_turns;
  const double left = (awaits_turn ? first_turn - age : this->left()).count();
  // While one worker finishes a heavy case, the others go on with light ones.
  if (left <= 0 && heavy_under_way_ == 0) return nullptr;
  // With a slow program or a busy machine, the cheap stages get up to five times as long.
  const Seconds head_start =
      std::clamp(Budget::brisk_case * static_cast<double>(finished_), age / 5, age);
  const bool light_ones_need_a_worker =
      age < Budget::opening && heavy_under_way_ >= std::max(1, bounds_.workers - 1);
  const auto is_out = [&](const Lane& lane) {
    return lane.has_ended ||
           (lane.share.pace != Pace::light && (lane.share.pace != Pace::heavy || left <= 0));
  };
  const auto must_wait = [&](const Lane& lane) {
    if (head_start < lane.share.delay) return true;
    return lane.share.pace == Pace::heavy &&
           (light_ones_need_a_worker || (lane.next_index > 0 && left <= lane.mean_cost() / 2));
  };
  // So that among stages which have had nothing yet, the largest share goes first.
  const double usual_cost = age.count() / static_cast<double>(finished_ + 1);
  const auto rank = [&](const Lane& lane) {
    if (bounds_.cases)
      return std::tuple(is_out(lane), false, (lane.spent + 0.5) / lane.share.cases);
    return std::tuple(is_out(lane), must_wait(lane),
                      (lane.spent + usual_cost / 2) / lane.share.time);
  };
  const auto lane = std::ranges::min_element(lanes_, {}, rank);
  return lane == lanes_.end() || is_out(*lane) ? nullptr : &*lane;
}

std::optional<Scheduler::Ticket> Scheduler::next_case() {
  Lane* lane = first_lane(Pace::first);
  if (lane == nullptr) lane = neediest_lane();
  if (lane == nullptr) return std::nullopt;
  const Ticket ticket{.stage = static_cast<std::size_t>(lane - lanes_.data()),
                      .index = lane->next_index,
                      .order = issued_++,
                      .guess = bounds_.cases ? 1 : lane->mean_cost()};
  lane->has_ended = ++lane->next_index == lane->count;
  lane->spent += ticket.guess;
  heavy_under_way_ += lane->share.pace == Pace::heavy;
  return ticket;
}

void Scheduler::withdraw(const Ticket& ticket) {
  finish(ticket, {});
  lanes_[ticket.stage].has_ended = true;
  --issued_;
}

void Scheduler::finish(const Ticket& ticket, Seconds took) {
  Lane& lane = lanes_[ticket.stage];
  ++finished_;
  heavy_under_way_ -= lane.share.pace == Pace::heavy;
  if (ticket.index < warming_cases && lane.share.delay == Seconds::zero())
    took = std::min(took, 2 * Budget::brisk_case);
  if (!bounds_.cases) lane.spent += took.count() - ticket.guess;
}

Seconds Scheduler::rest_of_turn(const Lane& lane) const {
  const Seconds whole =
      lane.share.time < 1 ? std::min(bounds_.time, Budget::most_time_for_turns) : bounds_.time;
  return std::min(lane.share.time * whole - Seconds(lane.spent), left());
}

std::optional<Scheduler::Turn> Scheduler::next_turn() {
  Lane* const lane = first_lane(Pace::turn);
  if (lane == nullptr || left() <= Seconds::zero()) return std::nullopt;
  lane->has_ended = true;
  return Turn{static_cast<std::size_t>(lane - lanes_.data()), rest_of_turn(*lane)};
}

void Scheduler::resume(const Turn& turn, Seconds took) {
  Lane& lane = lanes_[turn.stage];
  lane.spent += took.count();
  lane.has_ended = rest_of_turn(lane) <= Seconds::zero();
}

}  // namespace lockstep
