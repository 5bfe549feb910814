#pragma once

#include "run/toolchain/native.hpp"

namespace lockstep {

/// Turns programs, as users name them, into launches. Any thread may use it. Its destructor waits
/// for a header that is being precompiled.
class Toolchain {
 public:
  /// A request to `stop` makes builds throw Cancelled.
  explicit Toolchain(const LanguageOptions& options = {}, std::stop_token stop = {})
      : table_(languages(options)), stop_(std::move(stop)) {}

  Source resolve(const std::string& text, const fs::path& home = {}) const {
    return lockstep::resolve(text, home, table_);
  }

  /// Only native languages have every build. Throws Error with the compiler's
  /// words.
  Launch build(const Source& source, const Limits& limits, Build build = Build::plain);

 private:
  std::vector<Language> table_;
  std::stop_token stop_;
  Cache cache_;
  NativeCompiler native_{cache_, stop_};
};

}  // namespace lockstep
