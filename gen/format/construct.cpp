#include "gen/format/construct.hpp"

#include "gen/format/editor.hpp"
#include "gen/format/eraser.hpp"

namespace lockstep::gen {

void Construct::mutate(Editor& editor, std::size_t at) const { editor.change_value(at); }

void Construct::erase(Eraser& eraser) const { eraser.keep_cell(); }

std::vector<Draft> Construct::simplify(const Format& /*format*/, const Case& /*input*/,
                                       std::size_t /*at*/) const {
  return {};
}

}  // namespace lockstep::gen
