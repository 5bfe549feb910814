#pragma once

#include "gen/draft/claim.hpp"
#include "gen/draft/walk.hpp"

namespace lockstep::drafting {

/// Tries drafts with the format's own parser, reader and generator.
class Examiner {
 public:
  Examiner(const std::vector<std::string>& samples, const std::vector<Rows>& rows)
      : samples_(samples), rows_(rows) {}

  /// Each of `claims` that holds together with the earlier ones. Nothing if even the bare shape
  /// fails.
  std::optional<Claims> sift(const Shape& shape, const Claims& claims);
  const std::string& last_error() const { return last_error_; }

 private:
  bool passes(const std::string& text, bool must_generate);

  const std::vector<std::string>& samples_;
  const std::vector<Rows>& rows_;
  std::map<std::pair<std::string, bool>, bool> verdicts_;
  std::string last_error_;
};

}  // namespace lockstep::drafting
