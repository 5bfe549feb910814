// Builds C and C++, the languages that have sanitizers, a tracer and a linked fork server.
#pragma once

#include <map>
#include <mutex>
#include <thread>

#include "run/process/run.hpp"
#include "run/toolchain/cache.hpp"
#include "run/toolchain/language.hpp"

namespace lockstep {

enum class Build {
  /// As a judge builds it.
  plain,
  /// With ASan, UBSan and the library's assertions, and by the other compiler if there is one,
  /// which exposes a reliance on the order of evaluation. Unset variables hold garbage.
  sanitized,
  /// The same, but unset variables hold 0.
  zeroed,
  /// Fills a Trace's blocks and comparisons.
  traced,
  /// Fills a Trace's gauges, with sums, indices of containers, the stack and hash tables.
  gauged,
  /// The same by clang, which alone shows the indices of plain arrays.
  bounded,
  /// For a generator: records and replays its random draws. Python has this build too.
  recorded,
  /// Writes gcov's counts.
  covered,
};

constexpr bool is_sanitized(Build build) {
  return build == Build::sanitized || build == Build::zeroed;
}

bool is_clang(const fs::path& compiler);

/// Whether the source moves its own stack, as contestants do to recurse deeply. That works only as
/// the judge's compiler happens to lay out the frames, and ASan loses track of them.
bool moves_its_stack(const Source& source);

/// The folder in the cache that holds the files of run/process/runtime.
fs::path runtime_folder(Cache& cache);

class NativeCompiler {
 public:
  NativeCompiler(Cache& cache, std::stop_token stop) : cache_(cache), stop_(std::move(stop)) {}

  /// Any thread may call it.
  Launch build(const Source& source, Build build);

 private:
  /// Each takes a compiler with its flags, and returns the files that it read.
  Paths compile(const Source& source, const Words& command, const Words& forced,
                const fs::path& folder, const std::string& object = "program.o");
  Paths link(const Source& source, const Words& command, Build build, const fs::path& folder);
  /// Flags that put the recording headers before a C++ generator. Adds what it reads to `read`.
  Words recording_headers(const Source& source, const fs::path& folder, Paths& read);
  /// Compiles the source's parts, adds what they read to `read`, and returns `command` with all
  /// that the linker needs of them. It is in parts.cpp.
  Words with_parts(const Source& source, Words command, const fs::path& folder, Paths& read);
  /// What a build's key must have for them.
  static Words key_of_parts(const Source& source, const Words& flags);
  /// Runs the commands until one succeeds. Throws Error if none does.
  void first_that_works(const Source& source, const std::vector<Words>& commands) const;
  /// Flags that include a precompiled bits/stdc++.h, if one is ready.
  Words precompiled_header(Words command);

  Cache& cache_;
  std::stop_token stop_;
  std::mutex mutex_;
  std::map<Words, std::jthread> header_builds_;
};

}  // namespace lockstep
