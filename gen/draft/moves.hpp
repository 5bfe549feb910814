// The ways to take an unfinished shape one step further. Following the outline is free. Passing
// over a part of it, or making a step up, has a cost.
#pragma once

#include "gen/draft/outline.hpp"
#include "gen/draft/walk.hpp"

namespace lockstep::drafting {

struct Reading {
  Shape shape;
  /// How far it has followed the outline. The field is not 0 if it has split a line.
  Place next;
  int cost = 0;
  /// How many of its steps the outline does not have.
  int inventions = 0;
};

struct Move {
  Shape steps;
  Place next;
  int cost = 0;
  bool is_invented = false;
};

std::vector<Move> moves_from(const Reading& reading, const Outline& outline,
                             const std::vector<Frontier>& frontiers);

}  // namespace lockstep::drafting
