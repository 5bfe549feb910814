#include "fuzz/stress/search.hpp"

#include "base/text.hpp"
#include "judge/helpers.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

/// Most bugs show on light cases in this time, so those keep a worker to themselves.
constexpr Seconds opening{3};
/// The most of the time left that a heavy case may take on the plain build, and still be sanitized.
constexpr double sanitizable_share = 0.1;
constexpr double brisk_cases_per_second = 1000;
constexpr std::uint64_t warming_cases = 6;
constexpr int tries_for_a_valid_case = 10;
constexpr std::uint64_t rejections_to_give_up = 2000;

}  // namespace

Search::Search(Judge& judge, const Program& program, std::vector<Stream> streams,
               SearchOptions options, Tally& tally, Progress& progress)
    : judge_(judge), program_(program), options_(options), tally_(tally), progress_(progress) {
  for (Stream& stream : streams) {
    if (stream.count > 0) lanes_.push_back({std::move(stream)});
  }
}

bool Search::is_finished() const {
  return waiting_.empty() && ((options_.cases && issued_ >= *options_.cases) ||
                              std::ranges::all_of(lanes_, &Lane::has_ended));
}

std::optional<Suspect> Search::run(Seconds turn, Seconds total) {
  const Deadline turn_end(turn);
  const Deadline end(total);
  stopping_ = false;
  commit();
  run_workers(options_.workers, [&] {
    try {
      work(turn_end, end);
    } catch (...) {
      stopping_ = true;
      throw;
    }
  });
  return std::exchange(suspect_, std::nullopt);
}

void Search::work(const Deadline& turn, const Deadline& total) {
  while (auto ticket = take_ticket(turn)) {
    const Stopwatch watch;
    Result result = perform(*ticket, total);
    hand_in(*ticket, std::move(result), watch.elapsed());
  }
}

Search::Lane* Search::next_lane(const Deadline& turn) {
  const double age = age_.elapsed().count();
  const double left = turn.left().count();
  // With a slow program or a busy machine, the cheap streams get up to five times as long.
  const double head_start =
      std::clamp(static_cast<double>(committed_) / brisk_cases_per_second, age / 5, age);
  // While one worker finishes a heavy case after the turn, the others go on with light ones.
  if (left <= 0 && heavy_under_way_ == 0) return nullptr;
  const bool light_ones_need_a_worker =
      age < opening.count() && heavy_under_way_ >= std::max(1, options_.workers - 1);
  const auto must_wait = [&](const Lane& lane) {
    if (options_.cases) return false;
    if (!lane.stream.is_heavy) return head_start < lane.stream.delay_seconds;
    return head_start < lane.stream.delay_seconds || light_ones_need_a_worker ||
           left <= (lane.next_index == 0 ? 0 : lane.mean_cost() / 2);
  };
  const auto rank = [&](const Lane& lane) {
    const double lead = options_.cases ? (lane.spent + 0.5) / lane.stream.case_share
                                       : lane.spent / lane.stream.time_share;
    return std::tuple(lane.has_ended, must_wait(lane), lead);
  };
  const auto lane = std::ranges::min_element(lanes_, {}, rank);
  return lane == lanes_.end() || lane->has_ended || (left <= 0 && lane->stream.is_heavy) ? nullptr
                                                                                         : &*lane;
}

std::optional<Search::Ticket> Search::take_ticket(const Deadline& turn) {
  const std::scoped_lock lock(mutex_);
  while (!stopping_ && !interrupted() && issued_ != options_.cases) {
    Lane* const lane = next_lane(turn);
    if (lane == nullptr) break;
    Ticket ticket{
        .lane = lane, .index = lane->next_index, .guess = options_.cases ? 1 : lane->mean_cost()};
    lane->has_ended = ++lane->next_index == lane->stream.count;
    if (lane->stream.is_sequential) {
      Random random = random_for(ticket);
      ticket.test = lane->stream.make(ticket.index, random);
      lane->has_ended = !ticket.test;
      if (lane->has_ended) continue;
    }
    lane->spent += ticket.guess;
    heavy_under_way_ += lane->stream.is_heavy;
    ticket.order = issued_++;
    return ticket;
  }
  return std::nullopt;
}

Random Search::random_for(const Ticket& ticket) const {
  return Random(derive_seed(derive_seed(options_.seed, ticket.lane->stream.salt), ticket.index));
}

Search::Result Search::perform(Ticket& ticket, const Deadline& deadline) {
  const Stream& stream = ticket.lane->stream;
  Result result{.lane = ticket.lane};
  if (ticket.index % options_.shard.count != options_.shard.index) return result;
  Random random = random_for(ticket);
  std::optional<Test> test = std::move(ticket.test);
  for (;; test.reset()) {
    if (!test) test = stream.make(ticket.index, random);
    if (!test) {
      const std::scoped_lock lock(mutex_);
      ticket.lane->has_ended = true;
      return result;
    }
    if (!validator_objection(judge_.problem(), test->text)) break;
    const bool can_retry = test->recipe && test->is_small();
    if (++result.rejected == tries_for_a_valid_case || !can_retry) return result;
  }
  if (test->origin.empty()) test->origin = fmt::format("{} case {}", stream.name, ticket.index);

  const bool is_small = test->is_small();
  // A slow reference may hold up the search only in proportion to how long that has run.
  const Attempt attempt{.patience = options_.cases
                                        ? Seconds(2)
                                        : std::clamp(age_.elapsed() / 6, Seconds(0.15), Seconds(4)),
                        .is_cancelled = [&] {
                          return (stopping_ && !options_.cases) ||
                                 (!is_small && deadline.left() < -options_.overtime);
                        }};
  // A count of cases leaves time for more sanitizing.
  const int odds =
      options_.cases && is_small ? std::min(stream.sanitize_every, 3) : stream.sanitize_every;
  // By a hash, since streams go through their own cycles by index.
  const bool is_chosen = (!is_small && !stream.is_heavy && ticket.index == 0) ||
                         scramble(ticket.index + 1) % odds == 0;
  Judgement judgement = judge_.judge(program_, *test, attempt);
  // Sanitizers are several times slower, and one slow case must not starve the later stages.
  const bool is_affordable =
      options_.cases || !stream.is_heavy || judgement.run.cpu < deadline.left() * sanitizable_share;
  result.was_sanitized = is_chosen && is_affordable && program_.sanitized() != nullptr;
  if (result.was_sanitized)
    judgement = judge_.also_sanitized(program_, *test, std::move(judgement), attempt);
  if (judgement.was_cancelled()) return result;
  if (!judgement.is_failure()) {
    // It may have to wait for its turn, and needs to be only counted.
    *test = {.extent = test->extent, .is_answered_by_reference = test->is_answered_by_reference};
    std::string().swap(judgement.run.output);
  }
  result.outcome = {std::move(*test), std::move(judgement)};
  return result;
}

void Search::hand_in(const Ticket& ticket, Result result, Seconds took) {
  const std::scoped_lock lock(mutex_);
  heavy_under_way_ -= ticket.lane->stream.is_heavy;
  // The first cases wait for servers to start, which must not cost a cheap stream its turns.
  if (ticket.index < warming_cases && ticket.lane->stream.delay_seconds == 0)
    took = std::min(took, Seconds(0.002));
  if (!options_.cases) ticket.lane->spent += took.count() - ticket.guess;
  if (result.outcome && result.outcome->judgement.is_failure()) stopping_ = true;
  waiting_.emplace(options_.cases ? ticket.order : committed_ + waiting_.size(), std::move(result));
  commit();
  if (age_.elapsed() < next_status_) return;
  next_status_ = age_.elapsed() + Seconds(0.1);
  progress_.status(fmt::format(
      "{}: {}{}", program_.name(), counted(tally_.cases, "case"),
      tally_.largest ? ", up to " + describe(judge_.problem().format.get(), *tally_.largest) : ""));
}

void Search::commit() {
  while (!suspect_ && !waiting_.empty() && waiting_.begin()->first == committed_) {
    Result result = std::move(waiting_.extract(committed_++).mapped());
    tally_.rejected += result.rejected;
    if (tally_.rejected > rejections_to_give_up && tally_.rejected > 1000 * tally_.cases) {
      fail(
          "the validator rejected {} and let {} through; state more of the rules in the format, or "
          "supply --gen",
          counted(tally_.rejected, "input"), tally_.cases);
    }
    if (!result.outcome) continue;
    tally_.add(result.lane->stream.name, result.outcome->test, result.outcome->judgement);
    tally_.sanitized += result.was_sanitized;
    if (!result.outcome->judgement.is_failure()) continue;
    suspect_ = std::move(result.outcome);
    stopping_ = true;
  }
}

}  // namespace lockstep
