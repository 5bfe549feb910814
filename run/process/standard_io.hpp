// A program's three standard streams, from the tool's side.
#pragma once

#include <string>
#include <string_view>

#include "run/process/descriptor.hpp"

namespace lockstep {

/// A file in memory, which a program can read, map or seek like a judge's.
class MemoryFile {
 public:
  MemoryFile();

  int descriptor() const { return file_.get(); }
  std::string path() const { return file_.path(); }
  std::size_t size() const;
  bool is_at_start() const { return lseek(file_.get(), 0, SEEK_CUR) == 0; }
  std::string read(std::size_t bytes) const;
  /// Replaces the content, ending it with a newline if it has any, and rewinds.
  void assign(std::string_view lines);

 private:
  Descriptor file_;
};

struct Pipe {
  Pipe();

  Descriptor read_end;
  Descriptor write_end;
};

/// A pipe that keeps only the start and the end of what goes through.
class ErrorPipe {
 public:
  ErrorPipe();

  int read_end() const { return pipe_.read_end.get(); }
  int write_end() const { return pipe_.write_end.get(); }
  std::size_t total_bytes() const { return total_bytes_; }
  /// Reads about one pipeful, without waiting.
  void drain();
  /// What was kept. Starts afresh.
  std::string take();

 private:
  Pipe pipe_;
  std::string head_;
  std::string tail_;
  std::size_t total_bytes_ = 0;
};

}  // namespace lockstep
