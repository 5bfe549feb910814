#include "run/process/warden.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/signalfd.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstring>
#include <sstream>

#include "run/process/process_tree.hpp"
#include "run/process/runtime/serve_forks.hpp"

namespace lockstep {
namespace {

namespace fs = std::filesystem;

/// Its value is an Orders, and makes any executable that links this file a warden.
constexpr const char* warden_variable = "LOCKSTEP_WARDEN";

struct Orders {
  bool program_serves = false;
  bool owns_folder = false;
  std::size_t stack_bytes = 0;
  std::size_t output_bytes = 0;
};

void set_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

[[noreturn]] void become_server(const Orders& orders, int argc, char** argv) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_STACK, orders.stack_bytes);
  set_limit(RLIMIT_FSIZE, orders.output_bytes + 1);
  if (orders.program_serves) {
    setenv(runtime::fork_server_variable, "1", 1);
  } else {
    runtime::serve_forks(argv[argc - 1]);
  }
  execvp(argv[1], argv + 1);
  fmt::print(stderr, "cannot run {}: {}\n", argv[1], std::strerror(errno));
  _exit(127);
}

/// Only our own children are signalled, and they keep their ids until we reap them.
void kill_descendants(pid_t server) {
  kill(server, SIGKILL);
  do {
    for (const pid_t child : children_of(getpid())) kill(child, SIGKILL);
  } while (wait(nullptr) > 0);
}

[[noreturn]] void become_warden(const Orders& orders, int argc, char** argv) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t endings;
  sigset_t before;
  sigemptyset(&endings);
  for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&endings, signal);
  sigprocmask(SIG_BLOCK, &endings, &before);
  std::error_code ignored;
  const fs::path folder = fs::current_path(ignored);
  const pid_t server = fork();
  if (server == 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    become_server(orders, argc, argv);
  }
  if (server > 0) {
    std::array<pollfd, 2> events{
        {{runtime::control_descriptor, POLLRDHUP, 0}, {signalfd(-1, &endings, 0), POLLIN, 0}}};
    while (poll(events.data(), events.size(), -1) < 0 && errno == EINTR) {
    }
    kill_descendants(server);
  }
  if (orders.owns_folder) fs::remove_all(folder, ignored);
  _exit(0);
}

/// Before main, so that the tool, the tests and the benchmarks can all be wardens, and so that the
/// tool can serve forks of its own solvers.
__attribute__((constructor)) void take_role(int argc, char** argv) {
  if (const char* const text = std::getenv(warden_variable)) {
    const std::ios_base::Init streams;
    Orders orders;
    std::istringstream(text) >> orders.program_serves >> orders.owns_folder >> orders.stack_bytes >>
        orders.output_bytes;
    unsetenv(warden_variable);
    become_warden(orders, argc, argv);
  }
  if (std::getenv(runtime::fork_server_variable) != nullptr) {
    unsetenv(runtime::fork_server_variable);
    runtime::serve_forks(argv[argc - 1]);
  }
}

std::vector<std::string> with_inherited(std::vector<std::string> variables) {
  const std::size_t own = variables.size();
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto overrides = [&](const std::string& variable) { return variable.starts_with(name); };
    if (std::none_of(variables.begin(), variables.begin() + own, overrides)) {
      variables.emplace_back(*entry);
    }
  }
  return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// Returns posix_spawn's error number. `wiring` maps the child's descriptors to ours.
int spawn_self(pid_t& id, std::vector<std::string> arguments, std::vector<std::string> environment,
               const fs::path& folder, const std::map<int, int>& wiring) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // Ours may have the very numbers that the child's are to get, so they move out of the way first.
  std::vector<Descriptor> moved;
  for (const auto& [theirs, ours] : wiring) {
    if (ours < 0) continue;
    moved.emplace_back(fcntl(ours, F_DUPFD_CLOEXEC, runtime::control_descriptor + 1));
    posix_spawn_file_actions_adddup2(&actions, moved.back().get(), theirs);
  }
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  // In a session of its own, Ctrl-C reaches only the tool.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawn(&id, "/proc/self/exe", &actions, &attributes,
                                pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

fs::path make_private_folder() {
  std::string name = fs::absolute(fs::temp_directory_path() / "lockstep-XXXXXX").string();
  checked(mkdtemp(name.data()) == nullptr ? -1 : 0, "cannot create a temporary folder");
  return name;
}

}  // namespace

Warden::Warden(const Launch& launch, bool program_serves, const Limits& limits, Descriptors ours) {
  std::array<int, 2> sockets{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()), "socketpair");
  control_ = Descriptor(sockets[0]);
  const Descriptor far_end(sockets[1]);
  const bool owns_folder = launch.folder.empty();
  folder_ = owns_folder ? make_private_folder() : fs::path(launch.folder);

  std::vector<std::string> arguments = program_serves ? launch.server_command : launch.command;
  for (std::string& argument : arguments) {
    if (argument.starts_with(private_folder)) argument.replace(0, private_folder.size(), folder_);
  }
  arguments.insert(arguments.begin(), "lockstep-warden");
  if (launch.takes_argument) arguments.emplace_back(sizeof(runtime::Request::argument), '0');
  std::vector<std::string> environment = launch.environment;
  environment.push_back(fmt::format("{}={:d} {:d} {} {}", warden_variable, program_serves,
                                    owns_folder, limits.stack_bytes, limits.output_bytes));
  errno = spawn_self(id_, std::move(arguments), with_inherited(std::move(environment)), folder_,
                     {{0, ours.input},
                      {1, ours.output},
                      {2, ours.errors},
                      {runtime::trace_descriptor, ours.trace},
                      {runtime::control_descriptor, far_end.get()}});
  if (const int error = errno; error != 0) {
    if (owns_folder) rmdir(folder_.c_str());
    throw std::system_error(error, std::generic_category(), "cannot start a process");
  }
}

Warden::~Warden() {
  // Closing would not do: a fork of ours may hold the socket too.
  shutdown(control_.get(), SHUT_RDWR);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace lockstep
