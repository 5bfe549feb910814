// Put before a C++ generator's own text. The standard engines keep their names and their numbers,
// but each number passes through draws.cpp.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>

extern "C" std::uint64_t lockstep_draw(std::uint64_t most, std::uint64_t natural);

namespace std {

template <class Engine>
struct lockstep_engine : Engine {
  using Engine::Engine;
  typename Engine::result_type operator()() {
    return Engine::min() +
           lockstep_draw(Engine::max() - Engine::min(), Engine::operator()() - Engine::min());
  }
};

template <class Engine>
Engine& lockstep_unrecorded(Engine& engine) {
  return engine;
}
template <class Engine>
Engine& lockstep_unrecorded(lockstep_engine<Engine>& engine) {
  return engine;
}

/// Recorded with its own bounds, so that one less is a draw of one less.
template <class Integer = int>
struct lockstep_distribution : uniform_int_distribution<Integer> {
  using Base = uniform_int_distribution<Integer>;
  using Base::operator();
  lockstep_distribution() = default;
  explicit lockstep_distribution(Integer low) : Base(low) {}
  lockstep_distribution(Integer low, Integer high) : Base(low, high) {}

  template <class Engine>
  Integer operator()(Engine& engine) {
    const auto low = static_cast<uint64_t>(this->a());
    const auto natural = static_cast<uint64_t>(Base::operator()(lockstep_unrecorded(engine)));
    return static_cast<Integer>(
        low + lockstep_draw(static_cast<uint64_t>(this->b()) - low, natural - low));
  }
};

typedef lockstep_engine<mt19937> lockstep_mt19937;
typedef lockstep_engine<mt19937_64> lockstep_mt19937_64;
typedef lockstep_engine<default_random_engine> lockstep_default_engine;

}  // namespace std

#define mt19937 lockstep_mt19937
#define mt19937_64 lockstep_mt19937_64
#define default_random_engine lockstep_default_engine
#define uniform_int_distribution lockstep_distribution
