#include "gen/constructs/scalar.hpp"

#include "gen/constructs/number.hpp"
#include "gen/constructs/token_set.hpp"

namespace lockstep::gen {

std::unique_ptr<Domain> parse_domain(Parser& parser) {
  if (parser.scanner.accept_word("real")) return Number::parse_real(parser);
  if (parser.scanner.rest().find_first_of("{\"") == 0) {
    return std::make_unique<TokenSet>(parser.scanner, Domain::Origin::declared);
  }
  return Number::parse_interval(parser);
}

Scalar::Scalar(Parser& parser, const FieldName& name, std::unique_ptr<Domain> domain)
    : domain_(std::move(domain)),
      id_(parser.scopes.declare({.name = name.text, .offset = name.offset, .owner = this})) {
  domain_->adopt(parser, id_);
  // Keeps l from n in `l:[1, n] r:(l, n]`.
  parser.scopes.constrain(domain_->inhabited(), parser.line_start);
}

void Scalar::read(Reader& reader) const {
  const Value value = domain_->read(reader, reader.format()[id_]);
  reader.add_cell(id_, value);
  reader.state().set(id_, domain_->meaning(value));
}

void Scalar::emit(Emitter& emitter) const { emitter.set(id_, domain_->reading(emitter, id_)); }

void Scalar::write(Writer& writer) const { domain_->write(writer.take(), writer.token()); }

bool Scalar::build(Builder& builder) const {
  return place(builder, builder.choose(builder.format()[id_], domain_->range(builder.state())));
}

bool Scalar::place(Builder& builder, std::optional<Value> value) const {
  if (!value) return false;
  builder.add_cell(id_, *value);
  builder.state().set(id_, domain_->meaning(*value));
  return true;
}

}  // namespace lockstep::gen
