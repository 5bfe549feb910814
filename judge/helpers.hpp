// Calls a problem's generator, validator and checker by their conventions. All throw BrokenHelper.
#pragma once

#include "judge/problem.hpp"

namespace lockstep {

/// A run that is not sound is repeated in a fresh process, in case the fork server was to blame.
Run run_helper(const Program& helper, Job job, const std::function<bool(const Run&)>& is_sound);

/// Throws the BrokenHelper for a run that went wrong, with the end of what it printed.
[[noreturn]] void fail_helper(std::string_view role, const Program& helper, const Run& run,
                              std::string_view input, std::string_view hint = {});

/// The generator's input for `seed`, which must be legal. Nothing if interrupted.
std::optional<Test> run_generator(const Problem& problem, std::uint64_t seed);

/// What the validator has against an input. Nothing if it accepts it, or if there is no validator.
std::optional<std::string> validator_objection(const Problem& problem, std::string_view input);

/// What the checker has against an output. `answer_is_known` is false if `answer` only stands in.
std::optional<std::string> checker_objection(const Problem& problem, std::string_view input,
                                             std::string_view output, std::string_view answer,
                                             bool answer_is_known = true);

/// The arguments that a checker is to be started with.
Words checker_arguments(Conventions conventions);

/// The last few lines of what a program printed, safe to show.
std::string last_words(std::string_view errors, std::size_t lines = 8);

}  // namespace lockstep
