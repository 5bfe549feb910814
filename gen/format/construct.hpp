#pragma once

#include <cstddef>
#include <vector>

#include "gen/format/case.hpp"

namespace lockstep::gen {

class Builder;
class Editor;
class Emitter;
class Eraser;
class Reader;
class Writer;

/// One construct of the format language, with everything that is done to its part of an input.
///
/// Legality lives in `read`, its copy `emit`, and `build`. Generating is building from an empty
/// draft; mutating and shrinking are careless edits to a case's cells, followed by `build`.
class Construct {
 public:
  Construct() = default;
  Construct(const Construct&) = delete;
  Construct& operator=(const Construct&) = delete;
  virtual ~Construct() = default;

  /// Turns text into cells, or throws IllegalInput.
  virtual void read(Reader& reader) const = 0;

  /// Writes C++ that accepts just the canonical text that `read` does, for a validator.
  virtual void emit(Emitter& emitter) const = 0;

  /// Turns cells into canonical text.
  virtual void write(Writer& writer) const = 0;

  /// Makes legal cells: the draft's where it can, which leaves a legal draft unchanged, and the
  /// source's where the draft has none. False at a dead end.
  virtual bool build(Builder& builder) const = 0;

  /// Edits the draft around the cell `at`, which is this construct's. By default, that one value.
  virtual void mutate(Editor& editor, std::size_t at) const;

  /// Copies the eraser's next cells, which are this construct's, less what is being erased. By
  /// default, one cell, renumbered.
  virtual void erase(Eraser& eraser) const;

  /// Drafts that are simpler than `input` around the cell `at` in ways that erasing and lowering
  /// values do not reach. By default, none.
  virtual std::vector<Draft> simplify(const struct Format& /*format*/, const Case& /*input*/,
                                      std::size_t /*at*/) const {
    return {};
  }
};

}  // namespace lockstep::gen
