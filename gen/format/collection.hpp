#pragma once

namespace lockstep::gen {

/// What a symbol gathers during a walk and is too large to copy, such as the tuples that a
/// `distinct` has seen. State::note_change is told of each change.
struct Collection {
  virtual ~Collection() = default;
  virtual void undo_latest_change() = 0;
};

}  // namespace lockstep::gen
