#pragma once

#include <functional>
#include <optional>

#include "run/toolchain/command_line.hpp"

namespace lockstep {

/// Folders of build products, by what they were built from. An entry appears whole by a rename and
/// never changes, so runs can share the cache without locks. A damaged entry is built again, and
/// one that no run has used for a month is deleted.
class Cache {
 public:
  using Maker = std::function<void(const fs::path& folder)>;

  /// A maker that reads more than its key names leaves a make rule of those files under this name.
  static constexpr const char* dependencies_file = "dependencies.d";

  /// In $LOCKSTEP_CACHE, $XDG_CACHE_HOME/lockstep or ~/.cache/lockstep. If that cannot be written,
  /// in a folder that goes with this object.
  Cache();

  /// `home` is the folder that dependencies are relative to.
  std::optional<fs::path> find(const Words& key, const fs::path& home = "/") const;
  fs::path find_or_make(const Words& key, const Maker& make, const fs::path& home = "/") const;

  /// Counts one more wish for `key`, and returns how many there have been.
  int count_wish(const Words& key) const;

 private:
  fs::path entry_for(const Words& key, const fs::path& home) const;
  void delete_unused() const;

  std::optional<ScratchFolder> fallback_;
  fs::path root_;
};

/// Changes whenever the executable does.
std::string identity_of(const fs::path& executable);

}  // namespace lockstep
