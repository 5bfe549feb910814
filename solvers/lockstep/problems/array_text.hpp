// The `array` problem's input and output: reverse and rotate ranges of 1..n, printing their
// minimum, maximum and sum.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lockstep/internal/text_io.hpp"
#include "lockstep/operation.hpp"

namespace lockstep::internal {

class ArrayText {
 public:
  explicit ArrayText(std::string_view input)
      : in_(input),
        size_(in_.read_natural()),
        remaining_(in_.read_natural()),
        out_(26 * remaining_ + 7 * size_) {}

  int size() const { return size_; }
  bool has_operation() const { return remaining_ > 0; }

  Operation read_operation() {
    --remaining_;
    Operation operation{static_cast<Operation::Kind>(in_.read_natural())};
    operation.first = in_.read_natural() - (operation.kind != Operation::position_of);
    if (operation.is_edit()) operation.last = in_.read_natural();
    if (operation.kind == Operation::rotate) {
      const int length = operation.last - operation.first;
      const int right_shift = in_.read_int() % length;
      operation.middle = (right_shift < 0 ? operation.first : operation.last) - right_shift;
    }
    return operation;
  }

  void write_result(const Operation& operation) {
    if (operation.is_edit()) {
      out_.write(operation.summary.min, ' ');
      out_.write(operation.summary.max, ' ');
      out_.write(operation.summary.sum);
    } else {
      out_.write(operation.answer + (operation.kind == Operation::position_of));
    }
  }

  std::string finish(const std::vector<int>& values) && {
    for (int index = 0; index < size_; ++index)
      out_.write(values[index], index + 1 < size_ ? ' ' : '\n');
    return std::move(out_).finish();
  }

 private:
  Reader in_;
  int size_;
  int remaining_;
  Writer out_;
};

}  // namespace lockstep::internal
