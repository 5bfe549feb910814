// The parts of `verify`, and what they share.
#pragma once

#include "suite/verify/verify.hpp"

namespace lockstep {

struct Inquiry {
  struct Test {
    /// Its `kind` is its name.
    Candidate stored;
    /// Indices into the request's. None for a sample.
    std::vector<std::size_t> subtasks;
    /// Someone besides its author has given its answer too.
    bool is_confirmed = false;
  };
  /// How one solution did.
  struct Record {
    const Solution* solution = nullptr;
    bool has_passed = false;
    bool is_too_slow = false;
    Seconds slowest{};
  };

  const Context& context;
  const VerifyRequest& request;
  Shelf shelf{fs::temp_directory_path()};
  /// The legal ones whose answers nobody disputes, smallest first.
  std::vector<Test> tests;
  std::vector<Record> records;
  Verification result;

  std::vector<Candidate*> stored_tests() {
    std::vector<Candidate*> all(tests.size());
    std::ranges::transform(tests, all.begin(), [](Test& test) { return &test.stored; });
    return all;
  }
  void add(Check::Section section, std::string name, Check::Status status, std::string detail) {
    result.checks.push_back({section, std::move(name), status, std::move(detail)});
  }
};

/// Each adds its rows, and needs those before it.
void check_inputs(Inquiry& inquiry);
/// Returns the disputes, for a row that must wait for the solutions.
Words settle_answers(Inquiry& inquiry);
void check_solutions(Inquiry& inquiry);
void check_answers(Inquiry& inquiry, const Words& disputes);
void check_checker(Inquiry& inquiry);
void check_margins(Inquiry& inquiry);
void check_reach(Inquiry& inquiry);
void check_survivors(Inquiry& inquiry);

/// The first few, one to a line, and a count of the rest.
std::string first_few(const Words& items);
/// The first right solution in C or C++ that passed, unless it is a slow brute force. Null if there
/// is none.
const Program* mutable_solution(const Inquiry& inquiry);

}  // namespace lockstep
