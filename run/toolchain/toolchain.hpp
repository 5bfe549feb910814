#pragma once

#include "run/toolchain/native.hpp"

namespace lockstep {

/// In its entry of the cache, the folder that holds `lockstep/`.
inline constexpr std::string_view library_folder = "lockstep-library";

/// Turns programs, as users name them, into launches. Any thread may use it. Its destructor waits
/// for a header that is being precompiled.
class Toolchain {
 public:
  /// A request to `stop` makes builds throw Cancelled.
  explicit Toolchain(const LanguageOptions& options = {}, std::stop_token stop = {})
      : table_(languages(options)), headers_(options.headers), stop_(std::move(stop)) {}

  Source resolve(const std::string& text, const fs::path& home = {}) const {
    return lockstep::resolve(text, home, table_);
  }

  /// Only native languages have every build. Throws Error with the compiler's
  /// words.
  Launch build(const Source& source, const Limits& limits, Build build = Build::plain);

 private:
  /// With the library's headers in reach if it wants them. The user's own -I comes first.
  Source with_library(Source source);

  std::vector<Language> table_;
  decltype(LanguageOptions::headers) headers_;
  std::stop_token stop_;
  Cache cache_;
  NativeCompiler native_{cache_, stop_};
};

}  // namespace lockstep
