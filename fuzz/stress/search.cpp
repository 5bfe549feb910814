#include "fuzz/stress/search.hpp"

#include "fuzz/judge/helpers.hpp"
#include "fuzz/runner/workers.hpp"
#include "gen/base/hash.hpp"
#include "gen/base/text.hpp"

namespace lockstep::fuzz {
namespace {

/// How long past the deadline a large case may go on. A small one always gets its verdict, or a
/// short search could not tell a program that hangs from one that works.
constexpr Seconds overtime{3};
constexpr int tries_for_a_valid_case = 10;
constexpr std::uint64_t rejections_to_give_up = 2000;

}  // namespace

Search::Search(Judge& judge, const Program& program, std::vector<Stream> streams, SearchOptions options,
               Tally& tally, Progress& progress)
    : judge_(judge), program_(program), options_(options), tally_(tally), progress_(progress) {
  for (Stream& stream : streams) lanes_.push_back({std::move(stream)});
}

bool Search::is_finished() const {
  return waiting_.empty() && ((options_.cases && issued_ >= *options_.cases) || std::ranges::all_of(lanes_, &Lane::has_ended));
}

std::optional<Suspect> Search::run(Seconds time) {
  const Deadline deadline(time);
  stopping_ = false;
  commit();
  run_workers(options_.workers, [&] {
    try {
      work(deadline);
    } catch (...) {
      stopping_ = true;
      throw;
    }
  });
  return std::exchange(suspect_, std::nullopt);
}

void Search::work(const Deadline& deadline) {
  while (auto ticket = take_ticket(deadline)) {
    const Stopwatch watch;
    Result result = perform(*ticket, deadline);
    hand_in(*ticket, std::move(result), watch.elapsed());
  }
}

std::optional<Search::Ticket> Search::take_ticket(const Deadline& deadline) {
  const std::scoped_lock lock(mutex_);
  double total_share = 0;
  for (const Lane& lane : lanes_) total_share += lane.stream.delay_seconds < 0 ? 0 : lane.stream.time_share;
  // The lane that is furthest behind its share goes next.
  const auto lead = [&](const Lane& lane) {
    if (lane.has_ended) return forever.count();
    return options_.cases ? (lane.spent + 0.5) / lane.stream.case_share
                          : lane.spent * total_share / lane.stream.time_share + lane.stream.delay_seconds;
  };
  while (!stopping_ && !deadline.has_passed() && issued_ != options_.cases) {
    const auto lane = std::ranges::min_element(lanes_, {}, lead);
    if (lane == lanes_.end() || lane->has_ended) break;
    const double mean = lane->next_index == 0 ? 0.01 + lane->stream.delay_seconds / 2 : lane->spent / static_cast<double>(lane->next_index);
    Ticket ticket{.lane = &*lane, .index = lane->next_index++, .guess = options_.cases ? 1 : mean};
    if (lane->stream.is_sequential) {
      Random random = random_for(ticket);
      ticket.test = lane->stream.make(ticket.index, random);
      lane->has_ended = !ticket.test;
      if (lane->has_ended) continue;
    }
    lane->spent += ticket.guess;
    ticket.order = issued_++;
    return ticket;
  }
  return std::nullopt;
}

Random Search::random_for(const Ticket& ticket) const {
  return Random(derive_seed(derive_seed(options_.seed, hash_of(ticket.lane->stream.name)), ticket.index));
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
  const Attempt attempt{
      .patience = options_.cases ? Seconds(2) : std::clamp(age_.elapsed() / 6, Seconds(0.15), Seconds(4)),
      .is_cancelled = [&] { return (stopping_ && !options_.cases) || (!is_small && deadline.left() < -overtime); }};
  // By a hash, since streams go through their own cycles by index.
  const bool is_chosen = (is_small && ticket.index < 8) || scramble(ticket.index + 1) % stream.sanitize_every == 0;
  result.was_sanitized = is_chosen && program_.sanitized() != nullptr;
  Judgement judgement = result.was_sanitized ? judge_.judge_both(program_, *test, attempt) : judge_.judge(program_, *test, attempt);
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
  if (!options_.cases) ticket.lane->spent += took.count() - ticket.guess;
  if (result.outcome && result.outcome->judgement.is_failure()) stopping_ = true;
  waiting_.emplace(options_.cases ? ticket.order : committed_ + waiting_.size(), std::move(result));
  commit();
  if (age_.elapsed() < next_status_) return;
  next_status_ = age_.elapsed() + Seconds(0.1);
  progress_.status(fmt::format("{}: {}{}", program_.name(), counted(tally_.cases, "case"),
                               tally_.largest ? ", up to " + describe(judge_.problem().format.get(), *tally_.largest) : ""));
}

void Search::commit() {
  while (!suspect_ && !waiting_.empty() && waiting_.begin()->first == committed_) {
    Result result = std::move(waiting_.extract(committed_++).mapped());
    tally_.rejected += result.rejected;
    if (tally_.rejected > rejections_to_give_up && tally_.rejected > 1000 * tally_.cases) {
      fail("the validator rejected {} and let {} through; state more of the rules in the format, or supply --gen",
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

}  // namespace lockstep::fuzz
