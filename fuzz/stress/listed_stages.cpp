// Stages whose cases exist already.
#include "fuzz/stress/stage.hpp"

namespace lockstep {

Stage listed_stage(std::string name, std::size_t count, std::function<TestCase(std::size_t)> load) {
  return {.name = std::move(name),
          .share = {Share::Pace::first},
          .make = [load = std::move(load)](std::uint64_t index, Random&,
                                           const Deadline&) { return load(index); },
          .count = count};
}

Stage listed_stage(std::string name, std::vector<TestCase> cases) {
  const auto all = std::make_shared<std::vector<TestCase>>(std::move(cases));
  return listed_stage(std::move(name), all->size(),
                      [all](std::size_t index) { return (*all)[index]; });
}

Stage stages::saved(const StageRequest& request) {
  return listed_stage("", request.store == nullptr ? std::vector<TestCase>{}
                                                   : request.store->load(request.context));
}

Stage stages::samples(const StageRequest& request) {
  return listed_stage("", request.context.problem.samples);
}

}  // namespace lockstep
