#include "run/toolchain/cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <set>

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

bool is_the_systems(std::string_view path) {
  return path.starts_with("/usr/") || path.starts_with("/lib");
}

/// Unlike the time of writing, this one cannot be set back.
std::chrono::system_clock::time_point last_change(const fs::path& file) {
  struct stat status{};
  stat(file.c_str(), &status);
  return std::chrono::system_clock::from_time_t(status.st_ctim.tv_sec) +
         std::chrono::duration_cast<std::chrono::system_clock::duration>(
             std::chrono::nanoseconds(status.st_ctim.tv_nsec));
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

/// The cache may be in a folder of the user's, so only what looks like our work is ours.
bool is_our_entry(const fs::path& path) {
  const std::string stem = path.stem();
  std::error_code gone;
  return stem.size() == hex_digest("").size() && std::ranges::all_of(stem, isxdigit) &&
         (path.extension() == ".files" || path.extension() == ".wishes" ||
          fs::exists(path / seal_file, gone));
}

fs::path usual_root() {
  if (auto own = environment_variable("LOCKSTEP_CACHE"); !own.empty()) return own;
  if (const fs::path all = environment_variable("XDG_CACHE_HOME"); !all.empty())
    return all / "lockstep";
  const fs::path home = environment_variable("HOME");
  return home.empty() ? "" : home / ".cache/lockstep";
}

}  // namespace

Cache::Cache() : root_(usual_root()) {
  std::error_code unusable;
  if (!root_.empty()) fs::create_directories(root_ = fs::absolute(root_) / "builds", unusable);
  if (unusable || access(root_.c_str(), W_OK) != 0) root_ = fallback_.emplace().path();
}

fs::path Cache::entry_for(const Words& key, const fs::path& source) const {
  Words whole = key;
  const std::string list = content_or_nothing(root_ / (digest_of(key) + ".files"));
  for (const std::string_view name : split_lines(list)) {
    whole.push_back(fingerprint(name));
    // From another folder, the same #include may mean another file.
    if (!is_the_systems(name)) whole.push_back(source);
  }
  return root_ / digest_of(whole);
}

std::optional<fs::path> Cache::find(const Words& key, const fs::path& source) const {
  fs::path entry = entry_for(key, source);
  const std::string seal = content_or_nothing(entry / seal_file);
  if (seal.empty() || seal != seal_of(entry)) return std::nullopt;
  std::error_code ignored;
  for (const fs::path& used : {entry, root_ / (digest_of(key) + ".files")}) {
    fs::last_write_time(used, fs::file_time_type::clock::now(), ignored);
  }
  return entry;
}

fs::path Cache::find_or_make(const Words& key, const Maker& make, const fs::path& source) {
  if (auto entry = find(key, source)) return *entry;
  delete_unused();
  fs::path draft = [&] {
    const std::scoped_lock lock(mutex_);
    return drafts_.emplace_back(root_).path();
  }();
  const auto start = std::chrono::system_clock::now();
  const std::optional<Paths> read = make(draft);
  if (!read || last_change(source) > start) return draft;
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::path& file : *read) {
    const std::string name = fs::absolute(file);
    if (name.starts_with(root_.string()) || fs::equivalent(file, source, ignored)) continue;
    // Nobody knows which version of it the compiler saw.
    if (last_change(file) > start) return draft;
    names.insert(name + '\n');
  }
  write_file(root_ / (digest_of(key) + ".files"), fmt::to_string(fmt::join(names, "")));
  write_file(draft / seal_file, seal_of(draft));
  fs::path entry = entry_for(key, source);
  // Another run may have been quicker. Otherwise, what is in the way is damaged.
  fs::rename(draft, entry, ignored);
  if (auto found = find(key, source)) return *found;
  fs::remove_all(entry, ignored);
  fs::rename(draft, entry, ignored);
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
    if (entry.last_write_time(gone) < horizon && !gone && is_our_entry(entry))
      fs::remove_all(entry, gone);
  }
}

std::string fingerprint(const fs::path& file) {
  std::error_code missing;
  const auto size = fs::file_size(file, missing);
  // The system's headers and libraries are too many to read on every run, and seldom change.
  return fmt::format("{} {} {}", file.string(), size,
                     is_the_systems(file.native()) || size > max_hashed_bytes
                         ? std::to_string(last_change(file).time_since_epoch().count())
                         : hex_digest(content_or_nothing(file)));
}

}  // namespace lockstep
