#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <string>
#include <system_error>
#include <utility>

namespace lockstep {

/// Passes a system call's result on, or throws what errno says.
template <class Result>
Result checked(Result result, const char* purpose) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), purpose);
  return result;
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }
  /// A path that opens the same file from another process.
  std::string path() const {
    return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(number_);
  }

 private:
  int number_;
};

/// A zeroed T that other processes see too: those that map `file`, or without one, our forks.
template <class T>
std::shared_ptr<T> map_shared(int file = -1) {
  if (file >= 0) checked(ftruncate(file, sizeof(T)), "cannot size shared memory");
  void* const address = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                             file < 0 ? MAP_SHARED | MAP_ANONYMOUS : MAP_SHARED, file, 0);
  checked(address == MAP_FAILED ? -1 : 0, "cannot map shared memory");
  return {static_cast<T*>(address), [](T* mapped) { munmap(mapped, sizeof(T)); }};
}

}  // namespace lockstep
