#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

namespace fs = std::filesystem;

inline constexpr std::size_t max_input_bytes = std::size_t{256} << 20;

/// Reads a file, or standard input for "-". Throws Error if it is unreadable or over `limit_bytes`.
std::string read_file(const fs::path& path, std::size_t limit_bytes = max_input_bytes);

/// Creates the folders on the way. The file appears whole or not at all, so a kill, a full disk or
/// a second writer cannot damage what was there.
void write_file(const fs::path& path, std::string_view content);

void create_folder(const fs::path& folder);

/// The visible files at any depth under `folder`, sorted. None if it does not exist. Throws Error
/// for a folder that cannot be read.
std::vector<fs::path> files_under(const fs::path& folder);

/// A fresh hidden folder in `parent`, removed with all in it when this object goes.
class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path());
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace lockstep
