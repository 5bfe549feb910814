// The judge's limits, for tests at full size.
#pragma once

#include <gtest/gtest.h>
#include <pthread.h>

#include <cstddef>

namespace lockstep::test {

inline constexpr int full_size = 300000;

/// Runs `body` on a stack of 8 MB, whatever the shell's limit is.
template <class Body>
void on_judge_stack(Body body) {
  constexpr std::size_t stack_bytes = std::size_t{8} << 20;
  const auto run = [](void* erased) -> void* {
    EXPECT_NO_THROW((*static_cast<Body*>(erased))());
    return nullptr;
  };
  pthread_attr_t attributes;
  ASSERT_EQ(pthread_attr_init(&attributes), 0);
  ASSERT_EQ(pthread_attr_setstacksize(&attributes, stack_bytes), 0);
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &body), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace lockstep::test
