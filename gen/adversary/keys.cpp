// Keys that collide in hash tables. The first parameter is 1 if the keys are the prefix sums of the
// values, and 0 if they are the values themselves.
#include <bit>

#include "gen/adversary/canvas.hpp"

namespace lockstep::gen::adversary {
namespace {

/// The bucket counts that GCC 12's tables grow through.
constexpr auto usual_bucket_counts =
    std::to_array<Value>({59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933,
                          351061, 712697, 1447153});

Fields key_fields(const Format& format) {
  constexpr Wide narrowest = 10'000;
  Fields fields = format.select(is_number);
  std::erase_if(fields, [&](const Symbol* field) {
    return field->loop == no_symbol || field->range.high < narrowest ||
           (field->kind == Symbol::Kind::number && format.scales_with_size(*field));
  });
  return fields;
}

/// What there is room for.
struct Room {
  /// Keys that may be inserted, if half the lines are to be left for looking them up.
  Value keys = 0;
  Value largest = 0;
};

/// Inserts some keys, and then asks for some again and again.
struct Attack {
  std::vector<Value> inserted;
  std::vector<Value> repeated;
};

Case attack(const Format& format, const Recipe& recipe, std::uint64_t seed,
            const std::function<Attack(Room room)>& plan) {
  Canvas canvas(format, recipe, seed);
  const Fields fields = key_fields(format);
  const bool as_sums = parameter(recipe, 0, {0, 1}) == 1;
  // The fields of one line get the same key, since any of them may be the one that is stored.
  std::vector<Places> lines;
  Value largest = 0;
  for (std::size_t at = 0; at < canvas.cells().size(); ++at) {
    const Symbol& field = format[canvas.cells()[at].symbol];
    if (std::ranges::count(fields, &field) == 0) continue;
    const bool goes_on =
        !lines.empty() && field.kind == Symbol::Kind::number && lines.back().back() + 1 == at;
    (goes_on ? lines.back() : lines.emplace_back()).push_back(at);
    largest = std::max(largest, Interval::of_values().nearest(field.range.high));
  }
  if (lines.empty()) return canvas.finish();
  const auto first_field =
      static_cast<Value>(canvas.column(format[canvas.cells()[lines[0][0]].symbol]).size());
  const auto [inserted, repeated] =
      plan({.keys = std::max<Value>(1, std::min(first_field, std::ssize(lines) / 2)),
            .largest = as_sums ? std::max(largest, Value{1} << 50) : largest});
  Value previous = 0;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const Value key = line < inserted.size() ? inserted[line]
                                             : repeated[(line - inserted.size()) % repeated.size()];
    const Value step = key - std::exchange(previous, key);
    for (const std::size_t at : lines[line]) {
      const bool may_fall = format[canvas.cells()[at].symbol].range.low < 0;
      canvas.set(at, !as_sums ? key : may_fall ? step : std::abs(step));
    }
  }
  return canvas.finish();
}

/// The first multiples of `step`, and then the same down and up again, so that sums can follow.
Attack multiples(Value step, Value count) {
  Attack keys;
  for (Value i = 1; i <= std::max<Value>(1, count); ++i) keys.inserted.push_back(i * step);
  keys.repeated.assign(keys.inserted.rbegin(), keys.inserted.rend());
  std::ranges::copy(keys.inserted, std::back_inserter(keys.repeated));
  return keys;
}

/// In CPython a small number is its own hash, so a key can fill each slot on the way to one target.
/// A set also tries the nine slots after each.
Attack probe_path(Room room, const std::function<std::uint64_t(Value keys)>& slots_for,
                  std::uint64_t neighbours) {
  while (room.keys > 1 && slots_for(room.keys + 1) >= static_cast<std::uint64_t>(room.largest))
    room.keys -= room.keys / 8 + 1;
  const std::uint64_t slots = slots_for(room.keys + 1);
  const std::uint64_t target = slots + 1;
  std::vector<bool> is_taken(slots);
  Attack keys{.repeated = {static_cast<Value>(target)}};
  for (std::uint64_t slot = target % slots, rest = target; std::ssize(keys.inserted) < room.keys;
       slot = (5 * slot + (rest >>= 5) + 1) % slots) {
    for (auto near = slot; near <= slot + (slot + neighbours < slots ? neighbours : 0) &&
                           std::ssize(keys.inserted) < room.keys;
         ++near) {
      if (!is_taken[near]) keys.inserted.push_back(static_cast<Value>(near == 0 ? slots : near));
      is_taken[near] = true;
    }
  }
  return keys;
}

}  // namespace

std::vector<Recipe> key_variants(const Format& format) {
  return with_each_parameter(led_by_each_operation(format, key_fields(format)), 2);
}

/// Further parameters: the table's bucket count, and the fewest and the most keys that it holds at
/// that count. Without them, the costliest of the usual counts is taken.
Case bucket_keys(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return attack(format, recipe, seed, [&](Room room) {
    Value buckets = usual_bucket_counts[0];
    const auto colliding = [&](Value count) {
      return std::min({count - 1, room.largest / count, room.keys});
    };
    for (const Value count : usual_bucket_counts) {
      if (count / 2 < room.keys && colliding(count) > colliding(buckets)) buckets = count;
    }
    const Interval sane{1, max_cells};
    buckets = parameter(recipe, 1, sane, buckets);
    const Value fewest = parameter(recipe, 2, sane, buckets / 2 + 1);
    const Value most = parameter(recipe, 3, sane, buckets - 1);
    Attack keys = multiples(buckets, std::min({most, room.largest / buckets, room.keys}));
    // Other keys make the table grow to that count.
    for (Value key = 1; std::ssize(keys.inserted) < fewest; ++key) keys.inserted.push_back(key);
    return keys;
  });
}

Case low_bit_keys(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  return attack(format, recipe, seed, [](Room room) {
    // A table has up to four slots for each key, and they must all be below the step.
    Value step = 4;
    while (4 * std::min(room.keys, room.largest / step) > step) step *= 2;
    return multiples(step, std::min(room.keys, room.largest / step));
  });
}

Case dict_keys(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  const auto slots_for = [](Value keys) {
    return std::bit_ceil<std::uint64_t>(std::max<Value>(8, (3 * keys + 1) / 2));
  };
  return attack(format, recipe, seed, [&](Room room) { return probe_path(room, slots_for, 0); });
}

Case set_keys(const Format& format, const Recipe& recipe, std::uint64_t seed) {
  const auto slots_for = [](Value keys) {
    std::uint64_t slots = 8;
    for (std::uint64_t full = 0;
         (full = (3 * (slots - 1) + 4) / 5) <= static_cast<std::uint64_t>(keys);)
      slots = std::bit_ceil((full > 50'000 ? 2 : 4) * full + 1);
    return slots;
  };
  return attack(format, recipe, seed, [&](Room room) { return probe_path(room, slots_for, 9); });
}

}  // namespace lockstep::gen::adversary
