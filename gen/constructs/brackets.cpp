// `s:brackets(n)` and `brackets(n, "()[]")`. An even rank opens, and the next one closes it.
#include "gen/constructs/string.hpp"

namespace lockstep::gen {
namespace {

class Brackets : public String {
 public:
  Brackets(Parser& parser, const FieldName& name) : String(parser, name) {
    Scanner& scanner = parser.scanner;
    const bool has_pairs = scanner.accept(",");
    const std::size_t start = scanner.offset();
    const std::string pairs = has_pairs ? scanner.accept_quoted().value_or("") : "()";
    const auto is_fit = [&](char c) {
      return c > ' ' && c <= '~' && pairs.find(c) == pairs.rfind(c);
    };
    if (pairs.empty() || pairs.size() % 2 != 0 || !std::ranges::all_of(pairs, is_fit)) {
      scanner.reject_at(start, R"x(expected pairs of different characters, as in "()[]")x");
    }
    close(parser, name, pairs, pairs);
    const Expr parity = Expr::binary(Expr::Op::remainder, count_.expr(), Expr::number(2));
    parser.scopes.constrain(Expr::binary(Expr::Op::equal, parity, Expr::number(0)),
                            parser.line_start);
  }

  /// A bracket takes its partner with it.
  void erase(Eraser& eraser) const override {
    const Interval erased = eraser.erased(eraser.format()[id_]);
    std::vector<Cell> cells;
    std::vector<std::size_t> open;
    for (Value i = 0; eraser.next_is(id_); ++i) {
      cells.push_back(eraser.take());
      if (cells.back().value % 2 == 0) {
        open.push_back(i);
        continue;
      }
      if (erased.contains(i) || erased.contains(open.back())) {
        cells[i].symbol = cells[open.back()].symbol = no_symbol;
      }
      open.pop_back();
    }
    for (const Cell cell : cells) {
      if (cell.symbol == id_) eraser.add_cell(cell);
    }
  }

 private:
  void check(Reader& reader, std::string_view token) const override {
    std::string closers;
    for (std::size_t i = 0; i < token.size(); ++i) {
      const std::size_t rank = alphabet().find(token[i]);
      if (rank % 2 == 0) {
        closers += alphabet()[rank + 1];
      } else if (closers.ends_with(token[i])) {
        closers.pop_back();
      } else {
        reader.reject_at(reader.token_offset() + i,
                         "this bracket does not close the latest open one");
      }
    }
    if (!closers.empty()) reader.reject("these brackets leave some open");
  }

  void emit_check(Emitter& emitter) const override {
    emitter.line("check_brackets({});", Emitter::literal(alphabet()));
  }

  bool build_characters(Builder& builder, Value length) const override {
    const Symbol& symbol = builder.format()[id_];
    if (length % 2 != 0) return builder.dead_end(symbol.offset);
    std::vector<Value> open;
    for (Value left = length; left > 0; --left) {
      Value rank = builder.choose(symbol, ranks()).value();
      if (open.empty()) rank -= rank % 2;
      if (rank % 2 == 0 && std::ssize(open) < left) {
        open.push_back(rank);
      } else {
        rank = open.back() + 1;
        open.pop_back();
      }
      add_character(builder, rank);
    }
    return true;
  }
};

}  // namespace

ConstructPtr parse_brackets(Parser& parser, const FieldName& name) {
  return std::make_unique<Brackets>(parser, name);
}

}  // namespace lockstep::gen
