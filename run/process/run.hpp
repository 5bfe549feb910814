// What goes into one run of a program, and what comes out.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "run/process/runtime/protocol.hpp"

namespace lockstep {

inline constexpr std::size_t mebibyte = 1 << 20;

struct Limits {
  Seconds time = Budget::usual_time_limit;
  std::size_t memory_bytes = 256 * mebibyte;
  std::size_t stack_bytes = 256 * mebibyte;
  std::size_t output_bytes = 64 * mebibyte;
};

/// At the start of an argument, this stands for the path of the program's private folder.
inline constexpr std::string_view private_folder = "{private}";

struct Partner;
struct Conversation;

/// How to start a program.
struct Launch {
  std::vector<std::string> command;
  /// The same program as a fork server. Empty if it cannot be one.
  std::vector<std::string> server_command;
  /// As NAME=VALUE. They win over the tool's own.
  std::vector<std::string> environment;
  /// Where it runs. Empty means a private folder.
  std::string folder;
  /// Files and folders that the private folder has links to, under their own names.
  std::vector<std::filesystem::path> links;
  /// File names in the private folder that stand for standard input and output.
  std::string input_file;
  std::string output_file;
  /// Every job has a last argument for it.
  bool takes_argument = false;
  /// It was linked with the tracer.
  bool is_traced = false;
  /// For an interactive program: who gets a job's input, and talks to it.
  std::shared_ptr<const Partner> partner;
};

struct Job {
  std::string_view input;
  /// In place of the limit's.
  std::optional<Seconds> time;
  /// Asked when that time is up, for a limit that is costly to work out and may be longer.
  std::function<Seconds()> longer_time;
  /// In a process of its own, and not a fork server's child.
  bool fresh = false;
  Deadline deadline;
  /// Shorter than Request::argument.
  std::string argument;
  /// Put in the private folder first.
  std::map<std::string, std::string_view> files;
  /// A file in the private folder that the program may write, to be added to Run::errors.
  std::string message_file;
  /// The same for Run::result.
  std::string result_file;
  /// The program writes to its standard input, and Run::returned_input gets the result.
  bool returns_input = false;
};

struct Run {
  enum class End { exited, signalled, out_of_time, out_of_memory, too_much_output };

  End end = End::exited;
  /// The exit code or the signal.
  int code = 0;
  /// Only its start, if there was too much.
  std::string output;
  /// The start and the end of standard error.
  std::string errors;
  std::string returned_input;
  std::string result;
  Seconds cpu{};
  std::size_t peak_bytes = 0;
  /// Known only for C and C++ under the fork server.
  std::size_t stack_bytes = 0;
  /// Out of time by waiting, not by computing.
  bool was_idle = false;
  /// Its standard input has moved on from the start.
  bool has_read = false;
  /// By the program's own fork server.
  bool was_served = false;
  /// For a traced program. Valid until this worker runs it again.
  const runtime::Trace* trace = nullptr;
  /// If it had a partner.
  std::shared_ptr<const Conversation> conversation;

  bool succeeded() const { return end == End::exited && code == 0; }
  bool says(std::string_view words) const { return errors.find(words) != std::string::npos; }
  /// "exited with code 3", "was killed by SIGSEGV (Segmentation fault)", and so on.
  std::string ending() const;
};

}  // namespace lockstep
