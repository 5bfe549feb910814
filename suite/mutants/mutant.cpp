#include "suite/mutants/mutant.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/text.hpp"

namespace lockstep::mutants {
namespace {

constexpr std::size_t most_per_site = 8;
constexpr std::size_t most_with_own_builds = 12;

/// What reads the input, or changes no output.
constexpr std::string_view plumbing =
    "cin scanf getchar fread getline sync_with_stdio tie reserve assert cerr stderr freopen "
    "fflush flush srand";
constexpr std::string_view printing = "cout printf puts putchar fwrite fputs";

const std::map<std::string_view, std::string_view> mix_ups = {{"<", "<="},
                                                              {"<=", "<"},
                                                              {">", ">="},
                                                              {">=", ">"},
                                                              {"==", "<="},
                                                              {"!=", "<"},
                                                              {"+=", "="},
                                                              {"|=", "="},
                                                              {"min", "max"},
                                                              {"max", "min"},
                                                              {"abs", ""},
                                                              {"llabs", "abs"},
                                                              {"1LL", "1"},
                                                              {"1ll", "1"},
                                                              {"1ULL", "1"},
                                                              {"1ull", "1"},
                                                              {"0LL", "0"},
                                                              {"0ll", "0"},
                                                              {"2LL", "2"},
                                                              {"sqrtl", "sqrt"},
                                                              {"LLONG_MAX", "INT_MAX"},
                                                              {"LLONG_MIN", "INT_MIN"},
                                                              {"lower_bound", "upper_bound"},
                                                              {"upper_bound", "lower_bound"},
                                                              {"break", "continue"},
                                                              {"continue", "break"}};

std::vector<Mutant> evenly(const std::vector<Mutant>& all, std::size_t most) {
  std::vector<Mutant> some;
  most = std::min(most, all.size());
  some.reserve(most);
  for (std::size_t i = 0; i < most; ++i) some.push_back(all[i * all.size() / most]);
  return some;
}

double value_of(const Token& number) {
  std::string digits(number.text);
  std::erase(digits, '\'');
  return number.kind == Token::Kind::number ? std::strtod(digits.c_str(), nullptr) : 0;
}

class Mutator {
 public:
  explicit Mutator(const Code& code) : code_(code) {
    for (const Token& token : code.tokens()) {
      if (token.is("% %=") && (&token + 1)->is_word()) moduli_.insert((&token + 1)->text);
      if (token.is("n N") && (&token + 1)->is(",") && (&token + 2)->is("m M q Q k K") &&
          (&token + 3)->is(", ;")) {
        twins_.try_emplace(token.text, (&token + 2)->text);
        twins_.try_emplace((&token + 2)->text, token.text);
      }
      if (token.is("typedef")) learn_alias(*(find_outer(from(token), ";") - 1), &token + 1);
      if (token.is("using") && (&token + 2)->is("=")) learn_alias(*(&token + 1), &token + 3);
    }
    for (const Tokens macro : code.macros()) learn_alias(macro[0], macro.data() + 1);
  }

  std::vector<Mutant> in_site(const Site& site) {
    const Tokens tokens = site.tokens;
    if (has_any(tokens, plumbing) && !has_any(tokens, "=")) return {};
    const Token& first = tokens.front();
    const Token& last = tokens.back();
    if (site.kind == Site::Kind::branch) replace(first, last, "0");
    if (site.kind == Site::Kind::statement && !has_any(tokens, printing)) replace(first, last, "");
    if (site.kind == Site::Kind::jump && tokens.size() == 2) replace(first, first, "");
    const bool is_bound = site.kind == Site::Kind::loop && has_any(tokens, "<");
    if (is_bound || (site.kind == Site::Kind::value && (&last + 1)->is(")")))
      replace(last, last, fmt::format("{} - 1", last.text));
    for (const Token& token : tokens) {
      change_token(token, site);
      drop_operand(token, site);
      if ((&token - 1)->is("( <") && token.is_word()) narrow(token, ") >");
    }
    return std::exchange(found_, {});
  }

  /// Narrower types and smaller constants.
  std::vector<Mutant> outside(const std::vector<Site>& sites) {
    auto site = sites.begin();
    for (const Tokens macro : code_.macros()) {
      for (const Token& token : macro.subspan(1)) change_declaration(token, macro[0]);
    }
    for (const Token& token : code_.tokens()) {
      while (site != sites.end() && site->end() <= token.offset) ++site;
      if (site == sites.end() || token.offset < site->begin())
        change_declaration(token, (&token - 1)->is("=") ? *(&token - 2) : token);
    }
    return std::exchange(found_, {});
  }

 private:
  Tokens from(const Token& token) const {
    return code_.tokens().subspan(&token - code_.tokens().data());
  }

  /// The narrower type for the wide one that starts here, and that one's last token.
  std::optional<std::pair<std::string_view, const Token*>> wide_type(const Token* at) const {
    if ((at - 1)->is("long")) return std::nullopt;
    if (at->is("long") && (at + 1)->is("long"))
      return {{"int", at + ((at + 2)->is("int") ? 2 : 1)}};
    if (at->is("long") && (at + 1)->is("double")) return {{"double", at + 1}};
    const auto known = narrower_.find(at->text);
    if (known == narrower_.end() || (at - 1)->is("::")) return std::nullopt;
    return {{known->second, at}};
  }

  void learn_alias(const Token& name, const Token* type) {
    const auto wide = wide_type(type->is("unsigned") ? type + 1 : type);
    if (wide && !name.is("int")) narrower_[name.text] = wide->first;
  }

  void narrow(const Token& token, std::string_view if_before) {
    const auto wide = wide_type(&token);
    if (wide && (if_before.empty() || (wide->second + 1)->is(if_before)))
      replace(token, *wide->second, wide->first);
  }

  void change_declaration(const Token& token, const Token& name) {
    const bool names_an_alias = (&token + 1)->is("; =");
    if (token.is_word() && !names_an_alias && !(&token - 1)->is("const constexpr"))
      narrow(token, "");
    if (moduli_.contains(name.text)) return;
    shrink_number(token);
    // An array for twice or four times as many.
    if (token.is("2 4") && ((&token - 1)->is("*") || (&token + 1)->is("*")))
      replace(token, token, token.is("2") ? "1" : "2");
  }

  void shrink_number(const Token& token) {
    const double value = value_of(token);
    if ((&token - 1)->is("<<") && value >= 1)
      return replace(token, token, fmt::format("{}", std::min(30.0, value - 1)));
    const bool is_modulus = (&token - 1)->is("% %=") || (&token + 2)->is("7 9");
    if (value >= 16 && !is_modulus)
      replace(token, token, fmt::format("{:.0f}", value > 4e9 ? 1e9 : std::floor(value / 2)));
  }

  void change_token(const Token& token, const Site& site) {
    const Token& before = *(&token - 1);
    const Token& after = *(&token + 1);
    const auto mix_up = mix_ups.find(token.text);
    if (mix_up != mix_ups.end() && token.reach == 0) replace(token, token, mix_up->second);
    if (twins_.contains(token.text) && site.kind != Site::Kind::statement && !before.is(". ->"))
      replace(token, token, twins_.at(token.text));
    const bool is_binary = &token != site.tokens.data() && !before.is("return") &&
                           (before.kind != Token::Kind::other || before.is(") ]"));
    const bool is_a_name = after.is_word() && !(&after + 1)->is("( [ . -> :: * / %");
    if (is_binary && token.is("+ -") &&
        (after.is("1") || is_a_name || moduli_.contains(after.text)))
      remove_after(before, after);
    if (is_binary && token.is("+ -")) replace(token, token, token.is("+") ? "-" : "+");
    if (token.is("%") && after.kind != Token::Kind::other && !(&after + 1)->is("( [ ."))
      remove_after(before, after);
    if (token.is("0 1") && before.is("=") && after.is("; ,"))
      replace(token, token, token.is("0") ? "1" : "0");
    shrink_number(token);
  }

  /// A case that was not thought of: one side of `&&`, `||` or `,`, or one argument of max.
  void drop_operand(const Token& token, const Site& site) {
    if (token.is("min max") && (&token + 1)->is("(")) {
      const std::vector<Tokens> arguments = split_outer(inside(*(&token + 1)), ",");
      if (arguments.size() == 2 && !arguments[0].empty())
        replace(token, *(&arguments[0].back() + 1), "(");
    }
    if (token.is(",") && site.kind == Site::Kind::statement && is_outer(token, site.tokens))
      drop_either_side(token, site.tokens, ",");
    if (token.is("&& and")) drop_either_side(token, site.tokens, "&& and || or ? : , ; = return");
    if (token.is("|| or")) drop_either_side(token, site.tokens, "|| or ? : , ; = return");
  }

  static bool is_outer(const Token& token, Tokens tokens) {
    const Token* at = tokens.data();
    while (at < &token) at = at->next();
    return at == &token;
  }

  void drop_either_side(const Token& joint, Tokens within, std::string_view weaker) {
    const Token* left = &joint;
    while (left > within.data() && !(left - 1)->is(weaker) && (left - 1)->reach <= 0)
      left += (left - 1)->reach - 1;
    const Token* right = &joint + 1;
    while (right <= &within.back() && !right->is(weaker) && right->reach >= 0)
      right = right->next();
    add(left->offset, (&joint + 1)->offset, "");
    remove_after(*(&joint - 1), *(right - 1));
  }

  void remove_after(const Token& kept, const Token& last) { add(kept.end(), last.end(), ""); }

  void replace(const Token& first, const Token& last, std::string_view text) {
    add(first.offset, last.end(), text);
  }

  void add(std::size_t begin, std::size_t end, std::string_view text) {
    if (end < begin) return;
    const Mutant mutant{begin, end, std::string(text)};
    const std::string_view old = code_.text().substr(begin, end - begin);
    if (old == text || old.find('\n') != std::string_view::npos) return;
    const std::size_t line = code_.text().rfind('\n', begin) + 1;
    const std::string_view before = code_.text().substr(line, code_.text().find('\n', end) - line);
    if (seen_.emplace(line, mutant.applied_to(before, line)).second) found_.push_back(mutant);
  }

  const Code& code_;
  std::map<std::string_view, std::string_view> narrower_ = {
      {"int64_t", "int"},          {"uint64_t", "unsigned"},
      {"double", "float"},         {"__int128", "long long"},
      {"__int128_t", "long long"}, {"__uint128_t", "unsigned long long"}};
  std::set<std::string_view> moduli_;
  /// Sizes that are declared together, and so easily mixed up.
  std::map<std::string_view, std::string_view> twins_;
  std::set<std::pair<std::size_t, std::string>> seen_;
  std::vector<Mutant> found_;
};

}  // namespace

std::string Mutant::applied_to(std::string_view part, std::size_t offset) const {
  return std::string(part).replace(begin - offset, end - begin, replacement);
}

Diff diff_of(const Mutant& mutant, std::string_view source) {
  const std::size_t start = source.rfind('\n', mutant.begin) + 1;
  const std::string_view line = source.substr(start, source.find('\n', mutant.end) - start);
  return {.line = static_cast<int>(std::ranges::count(source.substr(0, start), '\n')) + 1,
          .before = std::string(trimmed(line)),
          .after = std::string(trimmed(mutant.applied_to(line, start)))};
}

std::vector<Mutant> mutants_of(const Code& code, const std::vector<Site>& sites, std::size_t most) {
  Mutator mutator(code);
  std::vector<Mutant> switched;
  for (std::size_t site = 0; site < sites.size(); ++site) {
    for (Mutant& mutant : evenly(mutator.in_site(sites[site]), most_per_site)) {
      mutant.site = site;
      if (sites[site].begin() <= mutant.begin && mutant.end <= sites[site].end())
        switched.push_back(std::move(mutant));
    }
  }
  const std::vector<Mutant> built =
      evenly(mutator.outside(sites), std::min(most_with_own_builds, most / 8));
  std::vector<Mutant> all = evenly(switched, most - built.size());
  all.insert(all.end(), built.begin(), built.end());
  return all;
}

}  // namespace lockstep::mutants
