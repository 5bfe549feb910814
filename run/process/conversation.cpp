// Every byte goes through the tool, which keeps an end of each pipe. So neither side gets SIGPIPE,
// and neither sees the end of its input until it is settled who left first.
#include "run/process/conversation.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>

#include "run/process/execution.hpp"

namespace lockstep {
namespace {

/// One direction. As on a judge, a speaker blocks once the listener is a few pipefuls behind.
class Relay {
 public:
  Relay() {
    fcntl(source_.read_end.get(), F_SETFL, O_NONBLOCK);
    fcntl(sink_.write_end.get(), F_SETFL, O_NONBLOCK);
  }

  const Descriptor& speakers_end() const { return source_.write_end; }
  const Descriptor& listeners_end() const { return sink_.read_end; }
  std::string& said() { return said_; }

  pollfd event() const {
    return is_behind() ? pollfd{sink_.write_end.get(), POLLOUT, 0}
                       : pollfd{source_.read_end.get(), POLLIN, 0};
  }

  /// Moves up to a pipeful along, without waiting.
  void pump() {
    std::array<char, 1 << 16> chunk;
    const auto got = is_behind() ? 0 : read(source_.read_end.get(), chunk.data(), chunk.size());
    if (got > 0) said_.append(chunk.data(), got);
    if (!is_behind()) return;
    const auto sent = write(sink_.write_end.get(), &said_[passed_], said_.size() - passed_);
    if (sent > 0) passed_ += sent;
  }

  bool has_passed_all_on() const { return !is_behind() && is_empty(source_); }
  bool is_all_read() const { return has_passed_all_on() && is_empty(sink_); }
  /// The listener sees the end of its input, and what is said from now on is only kept.
  void close() { sink_.write_end = Descriptor(); }
  bool is_closed() const { return sink_.write_end.get() < 0; }

 private:
  static bool is_empty(const Pipe& pipe) {
    int bytes = 0;
    ioctl(pipe.read_end.get(), FIONREAD, &bytes);
    return bytes == 0;
  }
  bool is_behind() const { return !is_closed() && passed_ < said_.size(); }

  Pipe source_;
  Pipe sink_;
  std::string said_;
  std::size_t passed_ = 0;
};

class Moderator {
 public:
  Moderator(Server& program, const Job& job, Server& other, const Partner& partner)
      : is_content_(partner.is_content),
        programs_time_(job.time.value_or(forever)),
        partners_job_(partner.job_for(job)),
        partner_(other, partners_job_, {{queries_.listeners_end(), replies_.speakers_end()}}),
        program_(program, job, {{replies_.listeners_end(), queries_.speakers_end()}}) {}

  /// Nothing if a fork server died.
  std::optional<Run> run() {
    while (!program_.has_ended() && !partner_.has_ended() && !talk_.has_stalled) step();
    const std::size_t spoken = queries_.said().size();
    if (talk_.has_stalled) partner_.stop();
    if (program_.has_ended()) see_partner_out();
    std::optional<Run> partners = partner_.finish();
    see_program_out(partners && !talk_.has_stalled && is_content_(*partners));
    std::optional<Run> run = program_.finish();
    if (!run || !partners) return std::nullopt;

    run->output = std::move(queries_.said());
    run->has_read = true;
    if (talk_.has_stalled) {
      talk_.late_output = run->output.substr(spoken);
      run->output.resize(spoken);
      run->end = Run::End::out_of_time;
      run->was_idle = true;
    }
    talk_.partner = std::move(*partners);
    talk_.partner.output = std::move(replies_.said());
    run->conversation = std::make_shared<Conversation>(std::move(talk_));
    return run;
  }

 private:
  /// Waits until something happens, and deals with it. False if nothing did.
  bool step(Seconds patience = Budget::tick) {
    const auto [own, own_errors] = program_.events();
    const auto [other, other_errors] = partner_.events();
    std::array events = {own, own_errors, other, other_errors, queries_.event(), replies_.event()};
    const timespec timeout{.tv_nsec = static_cast<long>(patience / std::chrono::nanoseconds(1))};
    const bool has_news = ppoll(events.data(), events.size(), &timeout, nullptr) > 0;
    if (events[4].revents != 0) listen(queries_, program_);
    if (events[5].revents != 0) listen(replies_, partner_);
    program_.attend(std::span(events).subspan<0, 2>());
    partner_.attend(std::span(events).subspan<2, 2>());
    if ((program_.has_ended() ? partner_ : program_).is_due()) look();
    return has_news;
  }

  void listen(Relay& relay, Execution& speaker) {
    const std::size_t before = relay.said().size();
    relay.pump();
    silence_ = {};
    const std::size_t end = relay.said().size();
    speaker.count_output(end);
    if (end == before || talk_.has_stalled) return;
    const bool is_programs = &speaker == &program_;
    if (talk_.turns.empty() || talk_.turns.back().is_programs != is_programs)
      talk_.turns.push_back({is_programs});
    talk_.turns.back().end = end;
  }

  /// Waiting counts against a side only while the next word is its own.
  void look() {
    const bool is_silent = silence_.elapsed() >= Budget::tick / 2;
    const std::optional<bool> partner_waits = is_silent ? partner_.waits_for_input() : false;
    // Where the kernel will not tell, the program is blamed for a silence, as on a judge.
    const bool is_partners_turn =
        !partner_.has_ended() && !partner_waits.value_or(true) && replies_.has_passed_all_on();
    const bool is_stuck = partner_waits.value_or(false) && queries_.is_all_read() &&
                          replies_.is_all_read() && program_.waits_for_input().value_or(false);
    // Twice, since the two cannot be looked at in one instant.
    talk_.has_stalled |= is_stuck && was_stuck_ && silence_.elapsed() >= Budget::tick;
    was_stuck_ = is_stuck;
    if (!program_.has_ended()) program_.look(is_partners_turn);
    // In a dialogue that never ends, it is the program that must run out of time.
    if (!partner_.has_ended() && (silence_.elapsed() >= Budget::idle_grace || program_.has_ended()))
      partner_.look(!is_partners_turn && !program_.has_ended());
  }

  void see_partner_out() {
    replies_.close();
    // Many an interactor spins at the end of its input, and each such case would cost its whole
    // time.
    Seconds give_up_at = forever;
    // One that waits in `poll` can be told only by its sleep.
    const auto is_waiting = [&, patience = partner_.idle() + Budget::idle_grace] {
      return partner_.waits_for_input().value_or(true) || partner_.idle() > patience;
    };
    while (!partner_.has_ended()) {
      if (partner_.cpu() > give_up_at) return partner_.stop();
      if (step(Budget::glance) || queries_.is_closed() || !queries_.is_all_read() || !is_waiting())
        continue;
      talk_.partner_wanted_more = true;
      give_up_at = partner_.cpu() + programs_time_;
      queries_.close();
    }
  }

  /// Killing a program costs its server, so even one that is not wanted gets a moment.
  void see_program_out(bool is_wanted) {
    queries_.close();
    for (const Stopwatch watch; !program_.has_ended();) {
      if (replies_.has_passed_all_on()) replies_.close();
      step(Budget::glance);
      if (!is_wanted && watch.elapsed() > (talk_.has_stalled ? 10 : 1) * Budget::tick)
        program_.stop();
    }
    replies_.close();
    listen(queries_, program_);
    listen(replies_, partner_);
  }

  const std::function<bool(const Run&)>& is_content_;
  Seconds programs_time_;
  Relay queries_;
  Relay replies_;
  Job partners_job_;
  Execution partner_;
  Execution program_;
  Conversation talk_;
  Stopwatch silence_;
  bool was_stuck_ = false;
};

}  // namespace

Run converse(Server& program, const Job& job, Server& other, const Partner& partner) {
  for (;;) {
    if (auto run = Moderator(program, job, other, partner).run()) return std::move(*run);
  }
}

}  // namespace lockstep
