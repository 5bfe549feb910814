#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#include <sys/stat.h>
#endif

namespace lockstep::internal {

/// The whole of standard input: mapped if it is a file, which saves a copy, and otherwise read.
inline std::string_view standard_input() {
#ifdef MAP_POPULATE
  if (struct stat file{}; fstat(0, &file) == 0 && S_ISREG(file.st_mode)) {
    void* const text = mmap(nullptr, file.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, 0, 0);
    if (text != MAP_FAILED)
      return {static_cast<const char*>(text), static_cast<std::size_t>(file.st_size)};
  }
#endif
  static std::string text;
  std::string chunk(1 << 16, '\0');
  text.reserve(1 << 24);
  while (const std::size_t got = std::fread(chunk.data(), 1, chunk.size(), stdin))
    text.append(chunk, 0, got);
  return text;
}

/// The body of a submission's main().
template <class Solve>
int answer_standard_input(Solve solve) {
  const std::string output = solve(standard_input());
  return std::fwrite(output.data(), 1, output.size(), stdout) == output.size() ? 0 : 1;
}

}  // namespace lockstep::internal
