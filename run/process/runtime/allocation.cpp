// Linked into sanitized C++ programs. The standard says that these forms of new and delete call the
// plain ones, which a program may have replaced. ASan's do not, so these win over them, and lose to
// the program's own by coming later on the link line.
#include <new>

void* operator new[](std::size_t size) { return operator new(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new[](size);
}
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { operator delete[](block); }
