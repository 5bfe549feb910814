#include "run/toolchain/cache.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace lockstep {
namespace {

constexpr const char* seal_file = ".seal";
constexpr std::size_t max_hashed_bytes = 16 << 20;

std::string digest_of(const Words& key) { return hex_digest(shell_line(key)); }

std::string content_or_nothing(const fs::path& path) {
  try {
    return read_file(path, max_hashed_bytes);
  } catch (const Error&) {
    return "";
  }
}

/// Covers names, sizes and permissions, and the content of all but huge files.
std::string seal_of(const fs::path& folder) {
  Words parts;
  std::error_code gone;
  for (const fs::path& file : files_under(folder)) {
    parts.push_back(fmt::format("{} {} {} {}", file.lexically_relative(folder).string(),
                                fs::file_size(file, gone), access(file.c_str(), X_OK),
                                hex_digest(content_or_nothing(file))));
  }
  return digest_of(parts);
}

/// The prerequisites of the first make rule in `text`, one to a line and relative to `home`. Those
/// in the cache itself are left out.
std::string prerequisites(std::string_view text, const fs::path& home, const fs::path& cache) {
  std::string list;
  std::string name;
  for (std::size_t at = std::min(text.find(": "), text.size()) + 1; at < text.size(); ++at) {
    const bool is_escape = text[at] == '\\' || text[at] == '$';
    if (is_escape) ++at;
    const bool is_line_end = at == text.size() || text[at] == '\n';
    if (!is_line_end && (is_escape || text[at] != ' ')) {
      name += text[at];
      continue;
    }
    if (!name.empty() && !name.starts_with(cache.string())) {
      list += fs::absolute(name).lexically_normal().lexically_relative(home).string() + '\n';
    }
    name.clear();
    if (is_line_end && !is_escape) break;
  }
  return list;
}

fs::path usual_root() {
  const auto variable = [](const char* name) {
    return std::string(std::getenv(name) == nullptr ? "" : std::getenv(name));
  };
  if (!variable("LOCKSTEP_CACHE").empty()) return fs::absolute(variable("LOCKSTEP_CACHE"));
  if (!variable("XDG_CACHE_HOME").empty())
    return fs::absolute(variable("XDG_CACHE_HOME")) / "lockstep";
  return variable("HOME").empty() ? "" : fs::absolute(variable("HOME")) / ".cache/lockstep";
}

}  // namespace

Cache::Cache() : root_(usual_root()) {
  // Old entries get deleted, so they live in a folder that is surely ours.
  std::error_code unusable;
  if (!root_.empty()) fs::create_directories(root_ /= "builds", unusable);
  if (unusable || access(root_.c_str(), W_OK) != 0) root_ = fallback_.emplace().path();
}

fs::path Cache::entry_for(const Words& key, const fs::path& home) const {
  Words whole = key;
  const std::string list = content_or_nothing(root_ / (digest_of(key) + ".files"));
  for (const std::string_view name : split_lines(list)) {
    whole.push_back(hex_digest(content_or_nothing((home / name).lexically_normal())));
  }
  return root_ / digest_of(whole);
}

std::optional<fs::path> Cache::find(const Words& key, const fs::path& home) const {
  fs::path entry = entry_for(key, home);
  if (content_or_nothing(entry / seal_file) != seal_of(entry)) return std::nullopt;
  std::error_code ignored;
  for (const fs::path& used : {entry, root_ / (digest_of(key) + ".files")}) {
    fs::last_write_time(used, fs::file_time_type::clock::now(), ignored);
  }
  return entry;
}

fs::path Cache::find_or_make(const Words& key, const Maker& make, const fs::path& home) const {
  if (auto entry = find(key, home)) return *entry;
  delete_unused();
  const ScratchFolder draft(root_);
  make(draft.path());
  std::error_code ignored;
  if (const fs::path rule = draft.path() / dependencies_file; fs::exists(rule)) {
    const fs::path list = root_ / (digest_of(key) + ".files");
    if (fs::is_directory(list)) fs::remove_all(list, ignored);
    write_file(list, prerequisites(read_file(rule), home, root_));
  }
  write_file(draft.path() / seal_file, seal_of(draft.path()));
  fs::path entry = entry_for(key, home);
  // The rename fails if another run was quicker, or if a damaged entry is in the way.
  fs::rename(draft.path(), entry, ignored);
  if (auto found = find(key, home)) return *found;
  fs::remove_all(entry, ignored);
  fs::rename(draft.path(), entry, ignored);
  if (!fs::is_directory(entry)) fail("cannot write in the cache {}", root_.string());
  return entry;
}

int Cache::count_wish(const Words& key) const {
  const fs::path tally = root_ / (digest_of(key) + ".wishes");
  const auto count = parse_integer(content_or_nothing(tally)).value_or(0) % 1'000'000 + 1;
  write_file(tally, std::to_string(count));
  return static_cast<int>(count);
}

void Cache::delete_unused() const {
  const auto horizon = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code gone;
  for (const auto& entry : fs::directory_iterator(root_, gone)) {
    if (entry.last_write_time(gone) < horizon && !gone) fs::remove_all(entry, gone);
  }
}

std::string identity_of(const fs::path& executable) {
  std::error_code ignored;
  return fmt::format("{} {} {}", executable.string(), fs::file_size(executable, ignored),
                     fs::last_write_time(executable, ignored).time_since_epoch().count());
}

}  // namespace lockstep
