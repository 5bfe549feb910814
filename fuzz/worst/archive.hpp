#pragma once

#include <memory>

#include "fuzz/worst/meter.hpp"

namespace lockstep {

/// A full-size recipe, with what it cost at a small scale.
struct Measured {
  gen::Recipe recipe;
  Cost cost;
  /// The blocks' counts, and their sum, carried to full size at the rate at which each grows.
  std::map<std::uint32_t, double> projected_blocks;
  double projected_work = 0;
};
using MeasuredPtr = std::shared_ptr<const Measured>;

/// The recipes worth breeding from: the costliest overall, and the record holder of each block.
/// The second kind keeps a recipe that makes one rare loop long, while its total is still modest.
class Archive {
 public:
  /// `with_clock` also keeps the records of CPU time and memory, which differ from run to run.
  explicit Archive(bool with_clock) : with_clock_(with_clock) {}

  void add(const MeasuredPtr& measured);
  /// Requires that one was added.
  const Measured& pick(Random& random) const;

  /// The costliest first.
  const std::vector<MeasuredPtr>& leaders() const { return leaders_; }
  /// The record holders of stack depth, memory and CPU time that clearly beat `usual`.
  std::vector<MeasuredPtr> other_extremes(const Cost& usual) const;

 private:
  struct Record {
    double score = 0;
    MeasuredPtr holder;
  };

  bool with_clock_;
  std::vector<MeasuredPtr> leaders_;
  std::map<std::uint32_t, Record> blocks_;
  Record stack_;
  Record memory_;
  Record cpu_;
};

}  // namespace lockstep
