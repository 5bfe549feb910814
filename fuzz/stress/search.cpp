#include "fuzz/stress/search.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

using Pace = Share::Pace;

constexpr int tries_for_a_legal_case = 10;

}  // namespace

Search::Search(const Context& context, std::vector<Stage> stages, SearchBounds bounds,
               Outcome& outcome)
    : context_(context),
      bounds_(bounds),
      outcome_(outcome),
      planned_(stages.size()),
      scheduler_({.time = bounds.time,
                  .time_if_thin = bounds.time_if_thin,
                  .cases = bounds.cases,
                  .workers = context.workers},
                 [this] { return clock(); }) {
  for (Stage& stage : stages) add(std::move(stage));
}

Seconds Search::clock() const {
  return outcome_.search_time + (running_ ? running_->elapsed() : Seconds::zero());
}

void Search::timed(const std::function<void()>& work) {
  running_.emplace();
  const auto stop = [](Search* search) {
    search->outcome_.search_time = search->clock();
    search->running_.reset();
  };
  const std::unique_ptr<Search, decltype(stop)> stopper(this);
  work();
}

void Search::add(Stage stage, Seconds lifetime) {
  scheduler_.add(stage.share, stage.count, lifetime);
  stages_.push_back(std::move(stage));
}

std::optional<Suspect> Search::next_failure() {
  for (;;) {
    has_failed_ = false;
    commit();
    if (!suspect_) timed([&] { run_cases(); });
    if (suspect_) return std::exchange(suspect_, std::nullopt);
    if (context_.stop.stop_requested()) throw Cancelled();
    if (has_failed_) continue;
    const std::optional<Scheduler::Turn> turn = scheduler_.next_turn();
    if (!turn) return std::nullopt;
    make_builds(outcome_.program, stages_[turn->stage].builds, context_.workers);
    timed([&] { take(*turn); });
  }
}

void Search::take(const Scheduler::Turn& turn) {
  const Stopwatch watch;
  const Stage& stage = stages_[turn.stage];
  Harvest harvest = stage.take_turn(turn.time, outcome_.tally);
  if (harvest.is_unfinished) scheduler_.resume(turn, watch.elapsed());
  const Seconds lifetime = harvest.time;
  const std::uint64_t count = harvest.cases.size() + harvest.recipes.size();
  const auto make = [this, harvest = std::move(harvest)](std::uint64_t index, Random&,
                                                         const Deadline& deadline) {
    if (index < harvest.cases.size()) return std::optional(harvest.cases[index]);
    return context_.inputs().draw(harvest.recipes[index - harvest.cases.size()], context_.seed,
                                  deadline);
  };
  add({.name = stage.name,
       .share = {Pace::first},
       .sanitize_every = stage.sanitize_every,
       .make = make,
       .count = count},
      lifetime);
}

void Search::run_cases() {
  std::stop_source give_way;
  const std::stop_callback on_interrupt(context_.stop, [&] { give_way.request_stop(); });
  run_workers(context_.workers, [&] {
    while (std::optional<Task> task = give_way.stop_requested() ? std::nullopt : next_task()) {
      try {
        const Stopwatch watch;
        Result result = perform(*task, give_way.get_token());
        const std::scoped_lock lock(mutex_);
        hand_in(*task, std::move(result), watch.elapsed());
        if (suspect_) give_way.request_stop();
      } catch (const Cancelled&) {
        const std::scoped_lock lock(mutex_);
        set_aside_.push_back(std::move(*task));
      } catch (...) {
        give_way.request_stop();
        throw;
      }
    }
  });
}

std::optional<Search::Task> Search::next_task() {
  const std::scoped_lock lock(mutex_);
  if (!set_aside_.empty()) {
    Task task = std::move(set_aside_.front());
    set_aside_.pop_front();
    return task;
  }
  while (const auto ticket = has_failed_ ? std::nullopt : scheduler_.next_case()) {
    const auto& next = stages_[ticket->stage].next;
    Task task{*ticket, next ? next() : std::nullopt};
    if (!next || task.test) return task;
    scheduler_.withdraw(*ticket);
  }
  return std::nullopt;
}

std::optional<TestCase> Search::case_for(const Task& task, Result& result,
                                         const Deadline& deadline) const {
  const Stage& stage = stages_[task.ticket.stage];
  if (stage.next) {
    std::optional<TestCase> test = task.test;
    result.rejected = context_.inputs().vet(*test, deadline).has_value();
    return result.rejected > 0 ? std::nullopt : test;
  }
  Random random(derive_seed(derive_seed(context_.seed, stage.salt), task.ticket.index));
  const bool can_retry = stage.share.pace == Pace::light && context_.inputs().follows_recipes();
  for (;;) {
    if (auto test = stage.make(task.ticket.index, random, deadline)) return test;
    if (++result.rejected == tries_for_a_legal_case || !can_retry) return std::nullopt;
    if (const std::scoped_lock lock(mutex_); scheduler_.left() <= Seconds::zero())
      return std::nullopt;
  }
}

bool Search::is_costly_repeat(const TestCase& test, Seconds age) const {
  const std::scoped_lock lock(mutex_);
  const bool is_costly =
      !bounds_.cases && age > Budget::costly_case * static_cast<double>(outcome_.tally.checked +
                                                                        outcome_.tally.unchecked);
  return is_costly && test.extent.total <= Budget::readable_size &&
         !seen_.insert(hash_of(test.text)).second;
}

Search::Result Search::perform(const Task& task, const Deadline& deadline) const {
  const Stage& stage = stages_[task.ticket.stage];
  const std::uint64_t index = task.ticket.index;
  Result result{.stage = task.ticket.stage};
  // The harvest of a turn is this shard's alone.
  const bool is_planned = task.ticket.stage < planned_;
  if (is_planned && index % bounds_.shard.count != bounds_.shard.index) return result;
  std::optional<TestCase> test = case_for(task, result, deadline);
  if (!test) return result;
  if (test->origin.empty()) test->origin = fmt::format("{} case {}", stage.name, index);

  const auto [age, left] = [&] {
    const std::scoped_lock lock(mutex_);
    return std::pair(scheduler_.age(), scheduler_.left());
  }();
  if (is_costly_repeat(*test, age)) return result;
  const bool is_given = is_planned && stage.share.pace == Pace::first;
  // A slow reference may hold up the search only in proportion to how long that has run.
  const Attempt attempt{
      .fresh = is_given,
      .patience = bounds_.cases || is_given
                      ? Budget::steady_patience
                      : std::clamp(age / 6, Budget::brief_patience, Budget::full_patience),
      .deadline = deadline};
  const Program& program = outcome_.program;
  Judgement judgement = context_.trial().run(program, *test, attempt);

  // A count of cases leaves time for more sanitizing.
  const int odds =
      bounds_.cases && test->is_cheap() ? std::min(stage.sanitize_every, 3) : stage.sanitize_every;
  const bool is_heavy = stage.share.pace == Pace::heavy;
  // By a hash, since stages go through their own cycles by index.
  const bool is_chosen = odds > 0 && ((!test->is_cheap() && !is_heavy && index == 0) ||
                                      scramble(index + 1) % odds == 0);
  // Sanitizers are several times slower, and one slow case must not starve the later stages.
  const bool is_affordable =
      bounds_.cases || !is_heavy || judgement.run.cpu < left * Budget::sanitizable_share;
  result.was_sanitized = is_chosen && is_affordable && program.sanitized() != nullptr;
  if (result.was_sanitized)
    judgement = context_.trial().also_sanitized(program, *test, std::move(judgement), attempt);
  if (!judgement.is_failure()) {
    // It may have to wait for earlier cases, and needs to be only counted.
    test->draws.reset();
    judgement.run.conversation.reset();
    std::string().swap(test->plain);
    std::string().swap(test->text);
    std::string().swap(judgement.run.output);
    if (test->answer) std::string().swap(test->answer->text);
  }
  result.judged = {std::move(*test), std::move(judgement)};
  return result;
}

void Search::hand_in(const Task& task, Result result, Seconds took) {
  scheduler_.finish(task.ticket, took);
  has_failed_ |= result.judged && result.judged->judgement.is_failure();
  waiting_.emplace(bounds_.cases ? task.ticket.order : committed_ + waiting_.size(),
                   std::move(result));
  commit();
  if (since_status_.elapsed() < Budget::live_status_interval) return;
  since_status_ = {};
  const Tally& tally = outcome_.tally;
  context_.progress.status(
      fmt::format("{}: {}{}", outcome_.program.name(), counted(tally.cases, "case"),
                  tally.largest ? ", up to " + context_.inputs().describe(*tally.largest) : ""));
}

void Search::commit() {
  Tally& tally = outcome_.tally;
  while (!suspect_ && !waiting_.empty() && waiting_.begin()->first == committed_) {
    Result result = std::move(waiting_.extract(committed_++).mapped());
    tally.rejected += result.rejected;
    if (!result.judged) continue;
    tally.add(stages_[result.stage].name, result.judged->test, result.judged->judgement);
    tally.sanitized += result.was_sanitized;
    if (result.judged->judgement.is_failure()) suspect_ = std::move(result.judged);
  }
}

}  // namespace lockstep
