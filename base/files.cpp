#include "base/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/error.hpp"

namespace lockstep {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit_bytes) {
  const File file(path == "-" ? stdin : std::fopen(path.c_str(), "rbe"));
  if (!file) fail("cannot read {}: {}", path.string(), std::strerror(errno));
  std::error_code not_regular;
  const auto known_size = fs::file_size(path, not_regular);
  bool too_large = !not_regular && known_size > limit_bytes;
  std::string content;
  if (!not_regular && !too_large) content.reserve(known_size);
  std::array<char, 1 << 16> chunk;
  while (!too_large) {
    const std::size_t got = std::fread(chunk.data(), 1, chunk.size(), file.get());
    if (got == 0) break;
    content.append(chunk.data(), got);
    too_large = content.size() > limit_bytes;
  }
  if (too_large) fail("{} is larger than the limit of {} bytes", path.string(), limit_bytes);
  if (std::ferror(file.get())) fail("cannot read {}: {}", path.string(), std::strerror(errno));
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  create_folder(path.parent_path());
  const fs::path draft =
      path.parent_path() / fmt::format(".{}.{}.part", path.filename().string(), gettid());
  const File file(std::fopen(draft.c_str(), "wbe"));
  // A private file stays private.
  if (struct stat old{}; file && stat(path.c_str(), &old) == 0)
    fchmod(fileno(file.get()), old.st_mode);
  if (file &&
      (content.empty() || std::fwrite(content.data(), content.size(), 1, file.get()) == 1) &&
      std::fflush(file.get()) == 0 && std::rename(draft.c_str(), path.c_str()) == 0) {
    return;
  }
  const std::string cause = std::strerror(errno);
  std::remove(draft.c_str());
  fail("cannot write {}: {}", path.string(), cause);
}

void create_folder(const fs::path& folder) {
  std::error_code problem;
  if (!folder.empty()) fs::create_directories(folder, problem);
  if (problem) fail("cannot create the folder {}: {}", folder.string(), problem.message());
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code problem;
  for (const auto& entry : fs::directory_iterator(folder, problem)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    // A broken link counts as a file, so that reading it says what is wrong.
    if (std::error_code broken; entry.is_directory(broken)) {
      std::ranges::move(files_under(entry), std::back_inserter(files));
    } else if (entry.is_regular_file(broken) || entry.is_symlink(broken)) {
      files.push_back(entry);
    }
  }
  if (problem && problem != std::errc::no_such_file_or_directory &&
      problem != std::errc::not_a_directory) {
    fail("cannot read the folder {}: {}", folder.string(), problem.message());
  }
  std::ranges::sort(files);
  return files;
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
  create_folder(parent);
  std::string name = fs::absolute(parent / ".lockstep-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    fail("cannot write in the folder {}: {}", parent.string(), std::strerror(errno));
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace lockstep
