// What a statement says of its graph or its polygon, wherever that stands.
#pragma once

#include "gen/draft/claim.hpp"

namespace lockstep::drafting {

class Facts {
 public:
  explicit Facts(const Statement& statement);

  /// A fact is a word such as "tree", "connected" or "convex".
  bool has(std::string_view fact) const { return mentions_.contains(fact); }
  /// Whether a sentence that tells the fact has one of the phrases.
  bool is_told_with(std::string_view fact, std::string_view phrases) const;
  /// Adds the claim, and a copy for each place that tells one of the facts "a|b", which is then
  /// known to be in the draft.
  void add(Claim claim, std::string_view facts, Claims& claims) const;

 private:
  struct Mention {
    const Sentence* sentence;
    int at;
  };

  void read_kind(const Sentence& sentence, int at);
  void read_promise(const Sentence& sentence, int at);

  std::multimap<std::string_view, Mention> mentions_;
};

}  // namespace lockstep::drafting
