#include "run/toolchain/native.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "run/process/interrupt.hpp"
#include "run/process/subject.hpp"

namespace lockstep {
namespace {

constexpr auto runtime_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "runtime.inc"
});

/// Precompiling costs as much as it saves on five builds. Whoever has needed three will go on.
constexpr int builds_before_precompiling = 3;

bool is_clang(const std::string& compiler) {
  return fs::path(compiler).filename().string().find("clang") != std::string::npos;
}

Words flags_for(Build build, bool for_clang) {
  switch (build) {
    case Build::plain: return {"-gdwarf-4", "-g1"};
    case Build::sanitized:
      // The checks that are left out fire on habits that every judge tolerates.
      return {"-gdwarf-4",
              "-g1",
              "-O1",
              "-fno-omit-frame-pointer",
              "-fsanitize=address,undefined",
              std::string("-fno-sanitize=alignment,nonnull-attribute,shift-base,vla-bound,vptr") +
                  (for_clang ? ",function,pointer-overflow,enum" : ""),
              "-fno-sanitize-recover=all",
              "-D_GLIBCXX_ASSERTIONS",
              for_clang ? "-Wno-everything" : "-w"};
    case Build::traced:
      return {"-gdwarf-4", "-g1",
              for_clang ? "-fsanitize-coverage=trace-pc,trace-cmp,no-prune"
                        : "-fsanitize-coverage=trace-pc,trace-cmp"};
    case Build::covered: break;
  }
  return {"-O0", "--coverage"};
}

/// The compilers to try, best first.
Words compilers_for(const Source& source, Build build) {
  const std::string& own = source.language.compile[0];
  const bool is_c = source.language.name == "c";
  Words names;
  if (build == Build::covered || (build == Build::sanitized && is_clang(own))) {
    names = {is_c ? "gcc" : "g++"};
  } else if (build == Build::sanitized) {
    names = is_c ? Words{"clang-19", "clang"} : Words{"clang++-19", "clang++"};
  }
  Words found;
  for (const std::string& name : names) {
    if (const auto path = find_executable(name); path && found.empty()) found.push_back(*path);
  }
  return found + Words{require_executable(own, "to compile " + source.name)};
}

/// Forcing the header in changes nothing only if it is the first thing that the compiler sees.
bool starts_with_the_big_header(std::string_view text) {
  for (;;) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n\xEF\xBB\xBF")));
    const std::string_view end = text.starts_with("/*") ? "*/" : "\n";
    if (!text.starts_with("//") && !text.starts_with("/*")) break;
    if (text.find(end) == std::string_view::npos) return false;
    text.remove_prefix(text.find(end) + end.size());
  }
  return text.starts_with("#include <bits/stdc++.h>") ||
         text.starts_with("#include<bits/stdc++.h>");
}

/// Runs the commands until one succeeds. If none does, the first one's words are the error.
void first_that_works(const Source& source, const std::vector<Words>& commands) {
  std::optional<Run> first;
  for (const Words& command : commands) {
    Run run = run_tool(command);
    if (run.succeeded()) return;
    if (!first) first = std::move(run);
  }
  fail_to_compile(source, *first);
}

Words sanitizer_environment() {
  return {
      "ASAN_OPTIONS=detect_leaks=0:symbolize=0:print_legend=0:handle_abort=1:handle_sigill=1:"
      "allocator_may_return_null=1:detect_stack_use_after_return=0:alloc_dealloc_mismatch=0:"
      "new_delete_type_mismatch=0:detect_odr_violation=0:malloc_context_size=0:"
      "quarantine_size_mb=16:verify_asan_link_order=0:color=never",
      "UBSAN_OPTIONS=print_stacktrace=1:symbolize=0:color=never"};
}

}  // namespace

fs::path runtime_folder(const Cache& cache) {
  Words key = {"runtime"};
  for (const auto& [name, content] : runtime_files) key.push_back(hex_digest(content));
  return cache.find_or_make(key, [](const fs::path& folder) {
    for (const auto& [name, content] : runtime_files) write_file(folder / name, content);
  });
}

void fail_to_compile(const Source& source, const Run& run) {
  constexpr std::size_t max_lines = 40;
  if (interrupted()) fail("interrupted while compiling {}", source.name);
  const std::string words = printable(run.errors + run.output);
  auto lines = split_lines(words);
  if (lines.size() > max_lines) {
    lines.resize(max_lines);
    lines.emplace_back("...");
  }
  if (lines.empty()) fail("{} does not compile: the compiler {}", source.name, run.ending());
  fail("{} does not compile:\n{}", source.name, fmt::join(lines, "\n"));
}

Launch NativeCompiler::build(const Source& source, Build build) {
  const Words compilers = compilers_for(source, build);
  const Words flags(source.language.compile.begin() + 1, source.language.compile.end());
  Words key =
      flags + flags_for(build, false) +
      Words{runtime_folder(cache_), source.path.filename(), hex_digest(read_file(source.path))};
  for (const std::string& compiler : compilers) key.push_back(identity_of(compiler));
  const auto make = [&](const fs::path& folder) {
    for (const std::string& compiler : compilers) {
      const Words command = Words{compiler} + flags + flags_for(build, is_clang(compiler));
      try {
        compile(source, command, folder);
        link(source, command, build, folder);
        if (build != Build::covered) fs::remove(folder / "program.o");
        return;
      } catch (const Error&) {
        if (&compiler == &compilers.back()) throw;
      }
    }
  };
  const fs::path home = fs::absolute(source.path).lexically_normal().parent_path();
  const Words command = Words{cache_.find_or_make(key, make, home) / "program"} + source.arguments;
  return {.command = command,
          .server_command = command,
          .environment = build == Build::sanitized ? sanitizer_environment() : Words{},
          .is_traced = build == Build::traced};
}

void NativeCompiler::compile(const Source& source, const Words& command, const fs::path& folder) {
  const std::string path = source.path.string();
  const Words files = {"-MMD",
                       "-MF",
                       folder / Cache::dependencies_file,
                       "-MT",
                       "program",
                       "-c",
                       path.starts_with('-') ? "./" + path : path,
                       "-o",
                       folder / "program.o"};
  const auto is_standard = [](const std::string& flag) { return flag.starts_with("-std="); };
  std::vector<Words> commands = {command};
  if (source.language.name != "c" && std::ranges::none_of(command, is_standard)) {
    // Older programs use names that newer standards took.
    commands = {command + Words{"-std=gnu++20"}, command + Words{"-std=gnu++17"},
                command + Words{"-std=gnu++14"}};
  }
  if (source.language.name != "c" && starts_with_the_big_header(read_file(source.path))) {
    const Words header = precompiled_header(commands[0]);
    if (!header.empty() && run_tool(commands[0] + header + files).succeeded()) return;
  }
  for (Words& each : commands) each = each + files;
  first_that_works(source, commands);
}

void NativeCompiler::link(const Source& source, const Words& command, Build build,
                          const fs::path& folder) const {
  const auto runtime_object = [&](const std::string& name) -> std::string {
    const Words compile = {command[0], "-x",
                           "c++",      "-O2",
                           "-fPIE",    "-fno-exceptions",
                           "-c",       runtime_folder(cache_) / name};
    return cache_.find_or_make(compile + Words{identity_of(command[0])}, [&](const fs::path& into) {
      first_that_works(source, {compile + Words{"-o", into / "runtime.o"}});
    }) / "runtime.o";
  };
  // The flags come after the objects, as they may name libraries. With its coverage flag, clang
  // would link a runtime of its own.
  Words bare = Words{command[0], folder / "program.o"} + Words(command.begin() + 1, command.end()) +
               Words{"-o", folder / "program", "-pthread", "-lm"};
  std::erase_if(bare,
                [](const std::string& flag) { return flag.starts_with("-fsanitize-coverage"); });
  if (build == Build::traced) bare = bare + Words{"-no-pie", runtime_object("tracer.cpp")};
  try {
    const Words served = bare + Words{runtime_object("fork_server.cpp")};
    // A static program forks about twice as fast.
    first_that_works(source, build == Build::sanitized
                                 ? std::vector<Words>{served}
                                 : std::vector{served + Words{"-static"}, served});
  } catch (const Error&) {
    first_that_works(source, {bare});
  }
}

Words NativeCompiler::precompiled_header(Words command) {
  std::erase_if(command,
                [](const std::string& flag) { return flag.starts_with("-fsanitize-coverage"); });
  const Words key = command + Words{"precompiled", identity_of(command[0])};
  // The header has an entry of its own, since clang records its path in what it precompiles.
  const fs::path header = cache_.find_or_make({"big header"}, [](const fs::path& folder) {
    write_file(folder / "all.hpp", "#include <bits/stdc++.h>\n");
  }) / "all.hpp";
  if (const auto entry = cache_.find(key)) {
    return is_clang(command[0]) ? Words{"-include-pch", *entry / "all.hpp.gch"}
                                : Words{"-include", *entry / "all.hpp"};
  }
  const auto make = [=](const fs::path& folder) {
    const Words files = {"-x", "c++-header", header, "-o", folder / "all.hpp.gch"};
    if (!run_tool(Words{"nice"} + command + files).succeeded()) fail("cannot precompile");
    fs::copy_file(header, folder / "all.hpp");
  };
  const std::scoped_lock lock(mutex_);
  if (cache_.count_wish(key) >= builds_before_precompiling) {
    header_builds_.try_emplace(key, [=, this] {
      try {
        cache_.find_or_make(key, make);
      } catch (const std::exception&) {
        return;  // Builds are only slower without it.
      }
    });
  }
  return {};
}

}  // namespace lockstep
