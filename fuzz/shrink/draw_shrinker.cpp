#include "fuzz/shrink/draw_shrinker.hpp"

#include <map>
#include <set>

#include "base/hash.hpp"

namespace lockstep {
namespace {

using Site = std::uint64_t;
/// Indices of draws.
using Places = std::vector<std::size_t>;

/// Beyond this many draws, only the number of rounds is worked on.
constexpr std::size_t polishable_draws = 600;

/// What a draw such as n governs, as seen by lowering it by one.
struct Loop {
  /// The draws that open its rounds.
  Places starts;
  /// Those of other loops with as many rounds, by site.
  std::vector<Places> parallel;
  /// The sites whose bound falls with it: positions.
  std::set<Site> positions;
};

class DrawShrinker {
 public:
  DrawShrinker(const InputSpace& inputs, TestCase failing, const ShrinkOptions& options,
               const Deadline& deadline)
      : inputs_(inputs), options_(options), deadline_(deadline), best_(std::move(failing)) {}

  void run() {
    for (std::uint64_t before = -1;
         std::exchange(before, gains_) != gains_ && !options_.should_stop();) {
      erase_rounds();
      if (draws().size() <= polishable_draws) lower_values();
      if (gains_ == before) start_afresh();
    }
  }

 private:
  const Draws& draws() const { return *best_.draws; }

  static bool is_simpler(const TestCase& a, const TestCase& b) {
    const auto size = [](const TestCase& test) {
      return std::pair(test.cells_text().size(), test.draws->size());
    };
    return size(a) != size(b) ? size(a) < size(b)
                              : std::ranges::lexicographical_compare(*a.draws, *b.draws, {},
                                                                     &Draw::value, &Draw::value);
  }

  bool offer(const Draws& edited, std::uint64_t seed = 1) {
    auto test = options_.should_stop() ? std::nullopt : inputs_.redraw(edited, seed, deadline_);
    if (!test || !is_simpler(*test, best_)) return false;
    const std::uint64_t hash = hash_of(test->text);
    const bool is_same = test->text == best_.cells_text();
    if (is_same) {
      best_.draws = test->draws;
      return true;
    }
    ++tries_;
    if (passed_.contains(hash) || !options_.fails(*test)) {
      passed_.insert(hash);
      return false;
    }
    best_ = std::move(*test);
    ++gains_;
    options_.on_gain(best_, {pass_, best_.extent.total, best_.text.size(), tries_});
    return true;
  }

  /// Nothing if lowering the draw at `at` takes no round out of any loop.
  std::optional<Loop> loop_of(std::size_t at) {
    const Site own = draws()[at].site;
    Draws lowered = draws();
    const auto shorter = lowered[at].value-- == 0 || plain_sites_[own] > 2
                             ? std::nullopt
                             : inputs_.redraw(lowered, 1, deadline_);
    if (!shorter) return std::nullopt;
    std::map<Site, std::ptrdiff_t> lost;
    std::map<Site, Wide> lost_room;
    for (const auto& [all, sign] : {std::pair{&draws(), 1}, {shorter->draws.get(), -1}}) {
      std::set<Site> met;
      for (const Draw& draw : *all) {
        lost[draw.site] += sign;
        if (met.insert(draw.site).second) lost_room[draw.site] += sign * Wide{draw.most};
      }
    }
    std::map<Site, Places> scope;
    for (std::size_t i = at + 1; i < draws().size() && draws()[i].site != own; ++i)
      scope[draws()[i].site].push_back(i);
    Loop loop;
    for (auto& [site, places] : scope) {
      if (lost_room[site] > 0) loop.positions.insert(site);
      if (lost[site] == 1) loop.parallel.push_back(std::move(places));
    }
    if (loop.parallel.empty()) {
      ++plain_sites_[own];
      return std::nullopt;
    }
    count_sites_.insert(own);
    const auto first = std::ranges::min_element(loop.parallel);
    loop.starts = std::move(*first);
    std::erase_if(loop.parallel, [&](const Places& places) {
      return places.empty() || places[0] < loop.starts.back();
    });
    return loop;
  }

  /// Takes `count` rounds from `first` out of the loop, and lowers the draw at `at` to match.
  bool offer_without(std::size_t at, const Loop& loop, std::size_t first, std::size_t count,
                     bool renumbers) {
    std::vector<bool> is_gone(draws().size());
    // The end of the last round is unknown, but what is left of it is never asked for.
    const std::size_t end =
        first + count < loop.starts.size() ? loop.starts[first + count] : loop.starts.back() + 1;
    std::fill(is_gone.begin() + loop.starts[first], is_gone.begin() + end, true);
    for (const Places& places : loop.parallel) {
      for (std::size_t round = first; round < std::min(first + count, places.size()); ++round)
        is_gone[places[round]] = true;
    }
    Draws edited;
    for (std::size_t i = 0; i < draws().size(); ++i) {
      Draw draw = draws()[i];
      if (i == at) draw.value -= count;
      if (renumbers && i > at && loop.positions.contains(draw.site) && draw.value > first)
        draw.value -= std::min(count, draw.value - first);
      if (!is_gone[i]) edited.push_back(draw);
    }
    return offer(edited);
  }

  void erase_rounds() {
    pass_ = "erase rounds";
    plain_sites_.clear();
    for (std::size_t at = 0; at < draws().size() && !options_.should_stop(); ++at) {
      std::optional<Loop> loop = loop_of(at);
      for (std::size_t count = loop ? loop->starts.size() : 0; count > 0; count /= 2) {
        for (std::size_t end = loop ? loop->starts.size() : 0;
             loop && end >= count && !options_.should_stop(); end -= std::min(end, count)) {
          if (end > loop->starts.size() || count > draws()[at].value) continue;
          if (offer_without(at, *loop, end - count, count, false) ||
              (!loop->positions.empty() && offer_without(at, *loop, end - count, count, true)))
            loop = loop_of(at);
        }
      }
    }
  }

  /// From below, since behind `% n` only small numbers are small. The middle is 0 in a signed
  /// range.
  void lower(const Places& places) {
    const std::size_t size = draws().size();
    const auto offer_value = [&](std::uint64_t value) {
      if (draws().size() != size || value == draws()[places[0]].value) return false;
      Draws edited = draws();
      for (const std::size_t at : places) edited[at].value = value;
      return offer(edited);
    };
    const Draw first = draws()[places[0]];
    if (offer_value(0) || (places.size() == 1 && first.value <= 1)) {
      offer_value(first.most / 2);
      return;
    }
    offer_value(first.most / 2);
    std::uint64_t passing = 0;
    std::uint64_t failing = 1;
    while (failing < first.value && !offer_value(failing))
      passing =
          std::exchange(failing, failing + (failing < 4 ? 1
                                                        : std::min(failing * (failing < 64 ? 1 : 7),
                                                                   first.value - failing)));
    for (int step = 0; step < 8 && failing - passing > 1; ++step) {
      const std::uint64_t middle = passing + (failing - passing) / 2;
      (offer_value(middle) ? failing : passing) = middle;
    }
  }

  void lower_values() {
    pass_ = "lower draws";
    // Whole sites, equal values such as those of "insert 70; erase 70", and then each alone.
    for (const auto key : {&Draw::site, &Draw::value}) {
      std::map<std::uint64_t, Places> groups;
      const std::size_t size = draws().size();
      for (std::size_t at = 0; at < size; ++at) groups[draws()[at].*key].push_back(at);
      for (const auto& [value, places] : groups) {
        if (places.size() > 1 && draws().size() == size) lower(places);
      }
    }
    for (std::size_t at = 0; at < draws().size() && !options_.should_stop(); ++at) lower({at});
  }

  /// Other cases with few rounds and small values. Every edit of a shuffle changes all of it, so
  /// only this gets a permutation to be short.
  void start_afresh() {
    pass_ = "draw small cases";
    constexpr int replayed_per_site = 12;
    Random random(gains_);
    std::map<Site, Draw> sites;
    for (const Draw& draw : draws()) sites.try_emplace(draw.site, draw);
    for (int tries = 0; tries < options_.cheap_tries; ++tries) {
      Draws small;
      const gen::Value reach = random.logarithmic(1, 12);
      for (auto [site, draw] : sites) {
        if (!count_sites_.contains(site) && draw.most > 0 && random.one_in(2)) continue;
        for (int i = 0; i < replayed_per_site; ++i)
          small.push_back({site, draw.most, static_cast<std::uint64_t>(random.between(0, reach))});
      }
      if (offer(small, tries + 1) || options_.should_stop()) return;
    }
  }

  const InputSpace& inputs_;
  const ShrinkOptions& options_;
  Deadline deadline_;
  TestCase best_;
  std::string pass_;
  std::uint64_t tries_ = 0;
  std::uint64_t gains_ = 0;
  std::unordered_set<std::uint64_t> passed_;
  std::set<Site> count_sites_;
  /// How often each site turned out to count nothing.
  std::map<Site, int> plain_sites_;
};

}  // namespace

void shrink_draws(const InputSpace& inputs, TestCase failing, const ShrinkOptions& options,
                  const Deadline& deadline) {
  DrawShrinker(inputs, std::move(failing), options, deadline).run();
}

}  // namespace lockstep
