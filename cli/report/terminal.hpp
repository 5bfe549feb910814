#pragma once

#include <cstdio>
#include <mutex>

#include "base/clock.hpp"
#include "judge/context.hpp"

namespace lockstep::cli {

/// Colours for one stream: only on a terminal, and not if NO_COLOR is set.
class Palette {
 public:
  /// No colours.
  Palette() = default;
  explicit Palette(std::FILE* stream);

  std::string bad(std::string_view text) const { return paint("1;31", text); }
  std::string good(std::string_view text) const { return paint("1;32", text); }
  std::string notable(std::string_view text) const { return paint("1;33", text); }
  std::string strong(std::string_view text) const { return paint("1", text); }
  std::string faint(std::string_view text) const { return paint("2", text); }

 private:
  std::string paint(std::string_view code, std::string_view text) const;

  bool is_on_ = false;
};

/// Progress on standard error: one rewritten line on a terminal, and elsewhere a line now and then.
class Terminal : public Progress {
 public:
  Terminal();
  ~Terminal() override { clear(); }

  void status(const std::string& line) override;
  void warn(const std::string& message) override;
  /// Removes the live line, before anything else is printed.
  void clear();

 private:
  std::mutex mutex_;
  bool is_live_;
  bool has_line_ = false;
  Stopwatch age_;
  Seconds next_;
};

/// Writes to standard output, and throws Error if that fails.
void print_result(std::string_view text);

}  // namespace lockstep::cli
