#include "run/toolchain/native.hpp"

#include <algorithm>
#include <array>
#include <regex>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "run/process/runner.hpp"
#include "run/toolchain/attempts.hpp"
#include "run/toolchain/dependencies.hpp"
#include "run/toolchain/testlib.hpp"

namespace lockstep {
namespace {

constexpr auto runtime_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "runtime.inc"
});

/// Precompiling costs as much as it saves on five builds. Whoever has needed three will go on.
constexpr int builds_before_precompiling = 3;

/// See gauges.cpp.
constexpr const char* wrap_rehash_policy =
    "-Wl,--no-as-needed,--wrap=_ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm,"
    "--wrap=_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm";

Words flags_for(const Source& source, Build build, bool for_clang) {
  switch (build) {
    case Build::plain: return {"-gdwarf-4", "-g1"};
    case Build::sanitized:
    case Build::zeroed:
      // The checks that are left out fire on habits that every judge tolerates.
      return Words{
                 "-gdwarf-4",
                 "-g1",
                 "-O1",
                 "-fno-omit-frame-pointer",
                 moves_its_stack(source) ? "-fsanitize=undefined" : "-fsanitize=address,undefined",
                 "-fno-sanitize=alignment,nonnull-attribute,shift-base,vla-bound,vptr",
                 "-fno-sanitize-recover=all",
                 "-D_GLIBCXX_ASSERTIONS",
                 build == Build::zeroed ? "-ftrivial-auto-var-init=zero"
                                        : "-ftrivial-auto-var-init=pattern",
                 "-w"} +
             (for_clang ? Words{"-fno-sanitize=function,pointer-overflow,enum"} : Words{});
    case Build::traced:
      return {"-gdwarf-4", "-g1",
              for_clang ? "-fsanitize-coverage=trace-pc,trace-cmp,no-prune"
                        : "-fsanitize-coverage=trace-pc,trace-cmp"};
    case Build::gauged:
    case Build::bounded:
      return Words{"-O1", "-w", "-D_GLIBCXX_ASSERTIONS", "-fsanitize-coverage=trace-pc,trace-cmp"} +
             (for_clang ? Words{"-fsanitize=array-bounds", "-fsanitize-trap=array-bounds"}
                        : Words{"-ftrapv"});
    case Build::recorded: return {"-O0", "-w", "-fno-omit-frame-pointer"};
    case Build::covered: break;
  }
  return {"-O0", "--coverage"};
}

/// The user's flags, without those of a judge that only the plain build can take.
Words own_flags(const Source& source, Build build) {
  Words flags(source.language.compile.begin() + 1, source.language.compile.end());
  std::erase_if(flags, [&](const std::string& flag) {
    return build != Build::plain &&
           (flag == "-s" || flag.starts_with("-static") || flag.starts_with("--static") ||
            flag.starts_with("-flto") || flag.starts_with("-Werror"));
  });
  return flags;
}

/// The compilers to try, best first.
Words compilers_for(const Source& source, Build build) {
  const std::string& own = source.language.compile[0];
  const bool is_c = source.language.name == "c";
  Words names;
  if (build == Build::covered || build == Build::gauged || (is_sanitized(build) && is_clang(own))) {
    names = {is_c ? "gcc" : "g++"};
  } else if (is_sanitized(build) || build == Build::bounded) {
    names = is_c ? Words{"clang-19", "clang"} : Words{"clang++-19", "clang++"};
  }
  Words found;
  for (const std::string& name : names) {
    if (const auto path = find_executable(name); path && found.empty()) found.push_back(*path);
  }
  return found + Words{require_executable(own, "to compile " + source.name)};
}

/// The usual standard comes first. Newer programs need a newer library, and older ones use names
/// that newer standards took. Compilers have known the drafts' names for longer than the years.
std::vector<Words> in_each_standard(const Source& source, const Words& command) {
  const auto is_standard = [](const std::string& flag) { return flag.starts_with("-std="); };
  if (std::ranges::any_of(command, is_standard)) return {command};
  if (source.language.name == "c") {
    // From version 14, gcc refuses a call of an undeclared function unless it is permissive.
    return {command, command + Words{"-std=gnu2x"}, command + Words{"-std=gnu17", "-fpermissive"}};
  }
  return {command + Words{"-std=gnu++20"}, command + Words{"-std=gnu++2b"},
          command + Words{"-std=gnu++17"}, command + Words{"-std=gnu++14"}};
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

Words sanitizer_environment(Build build) {
  if (!is_sanitized(build)) return {};
  return {
      "ASAN_OPTIONS=detect_leaks=0:symbolize=0:print_legend=0:handle_abort=1:handle_sigill=1:"
      "allocator_may_return_null=1:detect_stack_use_after_return=0:alloc_dealloc_mismatch=0:"
      "new_delete_type_mismatch=0:detect_odr_violation=0:malloc_context_size=0:"
      "quarantine_size_mb=16:verify_asan_link_order=0:color=never:max_malloc_fill_size=8388608:"
      "malloc_fill_byte=" +
          std::to_string(build == Build::zeroed ? 0 : 0xbe),
      "UBSAN_OPTIONS=print_stacktrace=1:symbolize=0:color=never"};
}

}  // namespace

bool is_clang(const fs::path& compiler) {
  return compiler.filename().string().find("clang") != std::string::npos;
}

bool moves_its_stack(const Source& source) {
  static const std::regex habit(R"(asm[^;]{0,200}(%[re]sp|[ ,]sp)\b|\bmakecontext\b)");
  return (mentions(source, "asm") || mentions(source, "makecontext")) &&
         std::regex_search(read_file(source.path), habit);
}

fs::path runtime_folder(Cache& cache) {
  Words key = {"runtime"};
  for (const auto& [name, content] : runtime_files) key.push_back(hex_digest(content));
  return cache.find_or_make(key, [](const fs::path& folder) {
    for (const auto& [name, content] : runtime_files) write_file(folder / name, content);
    return Paths{};
  });
}

void NativeCompiler::first_that_works(const Source& source,
                                      const std::vector<Words>& commands) const {
  if (const auto failure = try_in_turn(commands, source.path, stop_))
    fail_to_compile(source, *failure);
}

Launch NativeCompiler::build(const Source& source, Build build) {
  const Words compilers = compilers_for(source, build);
  const Words flags = own_flags(source, build);
  const fs::path path = fs::absolute(source.path).lexically_normal();
  Words key = flags + flags_for(source, build, false) + surroundings(path, flags) +
              Words{runtime_folder(cache_), path.filename(), hex_digest(read_file(path))};
  key = key + key_of_parts(source, flags);
  for (const std::string& compiler : compilers) key.push_back(fingerprint(compiler));
  const auto make = [&](const fs::path& folder) {
    for (auto compiler = compilers.begin();; ++compiler) {
      Words command = Words{*compiler} + flags + flags_for(source, build, is_clang(*compiler));
      // gcc knows this flag only from version 12.
      if (is_sanitized(build) &&
          !run_tool({*compiler, "-ftrivial-auto-var-init=pattern", "-E", "-xc", "/dev/null"}, stop_)
               .succeeded())
        std::erase_if(command, [](const std::string& flag) {
          return flag.starts_with("-ftrivial-auto-var-init");
        });
      // A machine's engine is guided by these counters, which only clang has.
      if (is_sanitized(build) && is_clang(*compiler) && is_machine(source))
        command.emplace_back("-fsanitize-coverage=inline-8bit-counters");
      try {
        Paths read;
        const Words forced =
            build == Build::recorded ? recording_headers(source, folder, read) : Words{};
        std::ranges::copy(compile(source, command, forced, folder), std::back_inserter(read));
        command = with_parts(source, command, folder, read);
        std::ranges::copy(link(source, command, build, folder), std::back_inserter(read));
        if (build != Build::covered) fs::remove(folder / "program.o");
        return read;
      } catch (const Error&) {
        if (compiler + 1 == compilers.end()) throw;
      }
    }
  };
  const Words command = Words{cache_.find_or_make(key, make, path) / "program"} + source.arguments;
  return {.command = command,
          .server_command = command,
          .environment = sanitizer_environment(build),
          .is_traced = build == Build::traced || build == Build::gauged || build == Build::bounded};
}

Words NativeCompiler::recording_headers(const Source& source, const fs::path& folder, Paths& read) {
  if (source.language.name == "c") return {};
  Words flags = {"-include", runtime_folder(cache_) / "recording_engines.hpp"};
  Paths places = search_folders(source.language.compile);
  places.insert(places.begin(), source.path.parent_path());
  places.insert(places.end(), {"/usr/local/include", "/usr/include"});
  for (const fs::path& place : mentions(source, "testlib.h") ? places : Paths{}) {
    if (!fs::exists(place / "testlib.h")) continue;
    write_file(folder / "testlib.h",
               recording_testlib(read_file(read.emplace_back(place / "testlib.h"))));
    return flags + Words{"-include", folder / "testlib.h"};
  }
  return flags;
}

Paths NativeCompiler::compile(const Source& source, const Words& command, const Words& forced,
                              const fs::path& folder, const std::string& object) {
  const std::string path = source.path.string();
  const fs::path rule = folder / "compile.d";
  // Compilers do not know every spelling of an extension that we do.
  const Words files = forced + Words{"-MD",
                                     "-MF",
                                     rule,
                                     "-MT",
                                     "program",
                                     "-x",
                                     source.language.name,
                                     "-c",
                                     path.starts_with('-') ? "./" + path : path,
                                     "-o",
                                     folder / object};
  std::vector<Words> commands = in_each_standard(source, command);
  // A folder of the user's may hold another header of that name.
  if (source.language.name != "c" && forced.empty() &&
      starts_with_the_big_header(read_file(source.path)) &&
      std::ranges::none_of(search_folders(command), [](const fs::path& searched) {
        return fs::exists(searched / "bits/stdc++.h");
      })) {
    const Words header = precompiled_header(commands[0]);
    if (!header.empty() && run_tool(commands[0] + header + files, stop_).succeeded())
      return read_make_rule(rule);
  }
  for (Words& each : commands) each = each + files;
  first_that_works(source, commands);
  return read_make_rule(rule);
}

Paths NativeCompiler::link(const Source& source, const Words& command, Build build,
                           const fs::path& folder) {
  const auto runtime_object = [&](const std::string& name) -> std::string {
    const Words compile = {command[0],        "-x",  "c++",
                           "-std=c++17",      "-O2", "-fPIE",
                           "-fno-exceptions", "-c",  runtime_folder(cache_) / name};
    return cache_.find_or_make(compile + Words{fingerprint(command[0])}, [&](const fs::path& into) {
      first_that_works(source, {compile + Words{"-o", into / "runtime.o"}});
      return Paths{};
    }) / "runtime.o";
  };
  const fs::path rule = folder / "link.d";
  // The flags come after the objects, as they may name libraries. With its coverage flag, clang
  // would link a runtime of its own.
  Words bare = Words{command[0], folder / "program.o"} + Words(command.begin() + 1, command.end()) +
               Words{"-o",  folder / "program", "-pthread",
                     "-lm", "-Xlinker",         "--dependency-file=" + rule.string()};
  std::erase_if(bare,
                [](const std::string& flag) { return flag.starts_with("-fsanitize-coverage"); });
  if (build == Build::traced) bare = bare + Words{"-no-pie", runtime_object("tracer.cpp")};
  if (build == Build::gauged || build == Build::bounded)
    bare = bare + Words{"-no-pie", runtime_object("gauges.cpp")};
  if (build == Build::recorded)
    bare = bare + Words{"-no-pie", runtime_object("draws.cpp"), "-Wl,--wrap=rand,--wrap=random"};
  if (build == Build::gauged) bare.emplace_back(wrap_rehash_policy);
  if (is_sanitized(build) && source.language.name != "c")
    bare = bare + Words{runtime_object("allocation.cpp"), "-Wl,--allow-multiple-definition"};
  try {
    const Words served = bare + Words{runtime_object("fork_server.cpp")};
    // A static program forks about twice as fast, but has no room for ASan or weakly wrapped
    // symbols.
    first_that_works(source, is_sanitized(build) || build == Build::gauged
                                 ? std::vector<Words>{served}
                                 : std::vector{served + Words{"-static"}, served});
  } catch (const Error&) {
    first_that_works(source, {bare});
  }
  return read_link_rule(rule);
}

Words NativeCompiler::precompiled_header(Words command) {
  std::erase_if(command,
                [](const std::string& flag) { return flag.starts_with("-fsanitize-coverage"); });
  const Words key = command + Words{"precompiled", fingerprint(command[0])};
  // The header has an entry of its own, since clang records its path in what it precompiles.
  const fs::path header = cache_.find_or_make({"big header"}, [](const fs::path& folder) {
    write_file(folder / "all.hpp", "#include <bits/stdc++.h>\n");
    return Paths{};
  }) / "all.hpp";
  if (const auto entry = cache_.find(key)) {
    return is_clang(command[0]) ? Words{"-include-pch", *entry / "all.hpp.gch"}
                                : Words{"-include", *entry / "all.hpp"};
  }
  const auto make = [=, this](const fs::path& folder) {
    const Words files = {"-MD",  "-MF", folder / "all.d",      "-x", "c++-header",
                         header, "-o",  folder / "all.hpp.gch"};
    if (!run_tool(Words{"nice"} + command + files, stop_).succeeded()) fail("cannot precompile");
    fs::copy_file(header, folder / "all.hpp");
    return read_make_rule(folder / "all.d");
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
