#include "run/process/standard_io.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>

namespace lockstep {
namespace {

constexpr std::size_t kept_error_bytes = 32 << 10;

void write_at(int file, std::string_view bytes, std::size_t offset) {
  while (!bytes.empty()) {
    const auto written =
        checked(pwrite(file, bytes.data(), bytes.size(), offset), "cannot hold an input in memory");
    bytes.remove_prefix(written);
    offset += written;
  }
}

}  // namespace

MemoryFile::MemoryFile() : file_(checked(memfd_create("lockstep", MFD_CLOEXEC), "memfd_create")) {}

std::size_t MemoryFile::size() const {
  struct stat status{};
  checked(fstat(file_.get(), &status), "fstat");
  return status.st_size;
}

std::string MemoryFile::read(std::size_t bytes) const {
  std::string content(bytes, '\0');
  content.resize(checked(pread(file_.get(), content.data(), bytes, 0), "cannot read an output"));
  return content;
}

void MemoryFile::assign(std::string_view lines) {
  write_at(file_.get(), lines, 0);
  const bool lacks_newline = !lines.empty() && !lines.ends_with('\n');
  if (lacks_newline) write_at(file_.get(), "\n", lines.size());
  checked(ftruncate(file_.get(), lines.size() + lacks_newline), "ftruncate");
  lseek(file_.get(), 0, SEEK_SET);
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
  read_end = Descriptor(ends[0]);
  write_end = Descriptor(ends[1]);
}

ErrorPipe::ErrorPipe() { fcntl(read_end(), F_SETFL, O_NONBLOCK); }

void ErrorPipe::drain() {
  std::array<char, 1 << 16> chunk;
  const auto got = read(read_end(), chunk.data(), chunk.size());
  if (got <= 0) return;
  total_bytes_ += got;
  const std::string_view bytes(chunk.data(), got);
  const std::size_t for_head = std::min(bytes.size(), kept_error_bytes - head_.size());
  head_ += bytes.substr(0, for_head);
  tail_ += bytes.substr(for_head);
  if (tail_.size() > 2 * kept_error_bytes) tail_.erase(0, tail_.size() - kept_error_bytes);
}

std::string ErrorPipe::take() {
  const bool has_gap = std::exchange(total_bytes_, 0) > head_.size() + tail_.size();
  return std::exchange(head_, {}) + (has_gap ? "\n...\n" : "") + std::exchange(tail_, {});
}

}  // namespace lockstep
