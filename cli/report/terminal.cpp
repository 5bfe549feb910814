#include "cli/report/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lockstep::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

bool is_smart_terminal(std::FILE* stream) {
  const char* const kind = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void say(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

Palette::Palette(std::FILE* stream) {
  const char* const refusal = std::getenv("NO_COLOR");
  is_on_ = is_smart_terminal(stream) && (refusal == nullptr || *refusal == 0);
}

std::string Palette::paint(std::string_view code, std::string_view text) const {
  return is_on_ ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

Terminal::Terminal()
    : is_live_(is_smart_terminal(stderr)),
      next_(is_live_ ? Seconds::zero() : Budget::logged_status_interval) {}

void Terminal::status(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  const Seconds age = age_.elapsed();
  if (age < next_) return;
  next_ = age + (is_live_ ? Budget::live_status_interval
                          : std::max(Budget::logged_status_interval, age / 8));
  const std::string text = fmt::format("[{:.0f}s] {}", age.count(), line);
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  has_line_ = is_live_;
  say(is_live_ ? fmt::format("{}{}", erase_line,
                             shortened(text, std::max(size.ws_col == 0 ? 80 : size.ws_col, 20) - 4))
               : printable(text) + '\n');
}

void Terminal::warn(const std::string& message) {
  clear();
  say(fmt::format("{} {}\n", Palette(stderr).notable("warning:"), printable(message)));
}

void Terminal::clear() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(has_line_, false)) say(std::string(erase_line));
}

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail("cannot write to standard output: {}", std::strerror(errno));
  }
}

}  // namespace lockstep::cli
