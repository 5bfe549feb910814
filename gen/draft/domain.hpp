// What one field may hold, from the claims on it and its tokens in the samples.
#pragma once

#include "gen/draft/claim.hpp"

namespace lockstep::drafting {

class Domain {
 public:
  /// `round` names the round of the loop around it. Guesses are noted in `guesses`.
  Domain(const Field& field, Place place, const Claims& claims, std::string round,
         std::vector<std::string>& guesses);

  /// All that follows the name's colon. `own_round` is for counting a list's elements.
  std::string text(const std::string& own_round) const;
  /// The interval of a number. `floor` takes the place of its lower bound.
  std::string interval(const std::string& floor = "") const;
  /// The firmest claims of a kind.
  std::vector<const Claim*> claims_of(Claim::Kind kind) const;
  bool has_property(std::string_view word) const;
  Number least_seen() const;

 private:
  struct Range {
    Number least = 1;
    Number most = 1;
  };
  struct End {
    Term term;
    bool is_open = false;
    bool is_guessed = false;
  };

  std::string element() const;
  std::string string() const;
  std::string alphabet() const;
  std::optional<End> stated_end(Claim::Kind side) const;
  std::string interval_around(Range seen, const std::string& name, const std::string& floor) const;
  Range range_of(Number (*measure)(std::string_view)) const;

  const Field& field_;
  Place place_;
  const Claims& claims_;
  std::string round_;
  std::vector<std::string>& guesses_;
};

/// A round number, at least 100, that is not below `value`.
Number round_up(Number value);

}  // namespace lockstep::drafting
