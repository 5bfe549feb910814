#pragma once

#include "fuzz/shrink/shrinker.hpp"

namespace lockstep {

/// Shrinks a generator's case by editing its draws and running it again. A case is simpler if its
/// text is shorter, and then if it takes fewer and lower draws. `failing` must have its draws.
void shrink_draws(const InputSpace& inputs, TestCase failing, const ShrinkOptions& options,
                  const Deadline& deadline);

}  // namespace lockstep
