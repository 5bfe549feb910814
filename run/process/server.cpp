#include "run/process/server.hpp"

#include "run/process/execution.hpp"

namespace lockstep {

namespace fs = std::filesystem;

Server::Server(Launch launch, Limits limits, bool program_serves)
    : launch_(std::move(launch)), limits_(limits), program_serves_(program_serves) {
  if (launch_.is_traced) trace_ = map_shared<runtime::Trace>(trace_file_.emplace().descriptor());
}

Run Server::run(const Job& job) {
  for (;;) {
    Execution execution(*this, job);
    for (auto events = execution.events(); !execution.has_ended();) {
      if (poll(events.data(), events.size(), Budget::tick / std::chrono::milliseconds(1)) > 0)
        execution.attend(events);
      if (!execution.has_ended() && execution.is_due()) execution.look();
    }
    if (auto run = execution.finish()) return std::move(*run);
  }
}

void Server::age_by(Seconds time) {
  life_left_ = life_left_ ? *life_left_ - time : life_factor_ * time;
  if (*life_left_ > Seconds::zero()) return;
  warden_.reset();
  life_factor_ = std::min(4 * life_factor_, Budget::last_server_life);
}

void Server::start() {
  life_left_.reset();
  warden_.emplace(
      launch_, program_serves_, limits_,
      Warden::Descriptors{input_.descriptor(), output_.descriptor(), errors_.write_end(),
                          trace_file_ ? trace_file_->descriptor() : -1});
  if (!launch_.input_file.empty()) {
    fs::create_symlink(input_.path(), warden_->folder() / launch_.input_file);
  }
  if (!launch_.output_file.empty()) {
    fs::create_symlink(output_.path(), warden_->folder() / launch_.output_file);
  }
  std::error_code name_is_taken;
  for (const fs::path& target : launch_.links)
    fs::create_symlink(target, warden_->folder() / target.filename(), name_is_taken);
}

}  // namespace lockstep
