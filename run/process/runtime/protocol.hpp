// What the tool and the code that it links into a program agree on. The files of this folder are
// embedded in the tool and built on the user's machine, and need no C++ library.
#pragma once

#include <cstdint>

namespace lockstep::runtime {

/// Set in a program's environment when it should serve forks on `control_descriptor`.
constexpr const char* fork_server_variable = "LOCKSTEP_FORK_SERVER";
constexpr int control_descriptor = 198;
/// A traced program maps its Trace from here.
constexpr int trace_descriptor = 197;

// fork_server.py knows the layouts of these two.
struct Request {
  /// If not empty, it replaces the program's last argument, which is at least as long.
  char argument[24];
  /// If not empty, the paths of pipes that replace standard input and output.
  char streams[2][32];
};

struct Reply {
  std::int64_t wait_status;
  std::int64_t cpu_microseconds;
  std::int64_t peak_kibibytes;
  /// 0 if unknown or small.
  std::int64_t stack_bytes;
  std::int64_t left_processes_behind;
};

/// One random number of a generator, from 0 to `most`. Its standard input holds those that it is to
/// replay, grouped by site, after one whose value seeds any further ones. If that is empty, it
/// draws as it always does. At exit, it leaves there all that it drew. record_draws.py knows the
/// layout.
struct Draw {
  /// Stands for the place in the generator.
  std::uint64_t site;
  std::uint64_t most;
  std::uint64_t value;
};
constexpr std::uint64_t max_draws = 1 << 22;

/// What one run did. Blocks, comparisons and gauges are indexed by code address, so a run touches
/// few pages.
struct Trace {
  struct Block {
    std::uint32_t count;
    std::uint32_t address;
  };
  /// The closest that one comparison came to equality without reaching it.
  struct Comparison {
    std::int64_t seen;
    std::int64_t wanted;
    std::uint64_t distance;
    std::uint64_t with_constant;
  };
  /// The range of each side of one comparison. For arithmetic, the size of the result and its
  /// limit.
  struct Gauge {
    std::int64_t least[2];
    std::int64_t most[2];
    std::uint64_t uses;
  };
  /// A bucket count that a hash table took, and how many keys it then had.
  struct Table {
    std::uint64_t buckets;
    std::uint64_t keys;
  };
  static constexpr unsigned gauge_slots = 1 << 11;
  static constexpr unsigned least_buckets = 1000;
  static constexpr unsigned block_slots = 1 << 14;
  static constexpr unsigned comparison_slots = 1 << 9;

  Block blocks[block_slots];
  Comparison comparisons[comparison_slots];
  /// The rest is filled by gauges.cpp, in place of those two.
  Gauge gauges[gauge_slots];
  Table tables[32];
  std::uint64_t stack_bytes;
};

}  // namespace lockstep::runtime
