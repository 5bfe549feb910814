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
  /// which exposes a reliance on the order of evaluation.
  sanitized,
  /// Fills a Trace.
  traced,
  /// Writes gcov's counts.
  covered,
};

/// The folder in the cache that holds the files of run/process/runtime.
fs::path runtime_folder(const Cache& cache);

/// Throws the Error for a compiler's failed run, with its words.
[[noreturn]] void fail_to_compile(const Source& source, const Run& run);

class NativeCompiler {
 public:
  explicit NativeCompiler(const Cache& cache) : cache_(cache) {}

  /// Any thread may call it.
  Launch build(const Source& source, Build build);

 private:
  /// One way to build: a compiler with its flags.
  void compile(const Source& source, const Words& command, const fs::path& folder);
  void link(const Source& source, const Words& command, Build build, const fs::path& folder) const;
  /// Flags that include a precompiled bits/stdc++.h, if one is ready.
  Words precompiled_header(Words command);

  const Cache& cache_;
  std::mutex mutex_;
  std::map<Words, std::jthread> header_builds_;
};

}  // namespace lockstep
