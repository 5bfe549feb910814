#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <optional>

#include "run/toolchain/command_line.hpp"

namespace lockstep {

using Paths = std::vector<fs::path>;

/// Folders of build products, by what they were built from. An entry appears whole by a rename and
/// never changes, so runs can share the cache without locks. A damaged entry is built again, and
/// one that no run has used for a month is deleted.
class Cache {
 public:
  /// Fills the folder, and returns the files that it read. Nothing if it cannot tell, and then the
  /// folder serves this run alone.
  using Maker = std::function<std::optional<Paths>(const fs::path& folder)>;

  /// In $LOCKSTEP_CACHE, $XDG_CACHE_HOME/lockstep or ~/.cache/lockstep. If that cannot be written,
  /// in a folder that goes with this object.
  Cache();

  /// `key` must cover the content of `source`. Copies of a source share an entry if it reads only
  /// the system's files.
  std::optional<fs::path> find(const Words& key, const fs::path& source = {}) const;
  fs::path find_or_make(const Words& key, const Maker& make, const fs::path& source = {});

  /// Counts one more wish for `key`, and returns how many there have been.
  int count_wish(const Words& key) const;

 private:
  fs::path entry_for(const Words& key, const fs::path& source) const;
  void delete_unused() const;

  std::optional<ScratchFolder> fallback_;
  fs::path root_;
  std::mutex mutex_;
  std::list<ScratchFolder> drafts_;
};

/// Changes whenever the file does.
std::string fingerprint(const fs::path& file);

}  // namespace lockstep
