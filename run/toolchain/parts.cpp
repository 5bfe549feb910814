// A native program's further sources, objects and libraries.
#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "run/toolchain/dependencies.hpp"
#include "run/toolchain/native.hpp"

namespace lockstep {

Words NativeCompiler::key_of_parts(const Source& source, const Words& flags) {
  Words key;
  for (const fs::path& part : source.parts) {
    const fs::path path = fs::absolute(part).lexically_normal();
    key = key + Words{path, hex_digest(read_file(path))} + surroundings(path, flags);
  }
  return key;
}

Words NativeCompiler::with_parts(const Source& source, Words command, const fs::path& folder,
                                 Paths& read) {
  Words linked;
  bool needs_cxx_library = false;
  for (const fs::path& path : source.parts) {
    if (is_compiled(path)) {
      linked.push_back(fs::absolute(path));
      continue;
    }
    Source part{.name = source.name, .path = path, .language = source.language};
    part.language.name = path.extension() == ".c" ? "c" : "c++";
    Words own = command;
    if (part.language.name != source.language.name) {
      std::erase_if(own, [](const std::string& flag) { return flag.starts_with("-std="); });
      needs_cxx_library = source.language.name == "c";
    }
    const std::string object = fmt::format("part{}.o", linked.size());
    std::ranges::copy(compile(part, own, {}, folder, object), std::back_inserter(read));
    linked.push_back(folder / object);
  }
  // Before the flags, which may name the libraries that these need.
  command.insert(command.begin() + 1, linked.begin(), linked.end());
  if (needs_cxx_library) command.emplace_back("-lstdc++");
  return command;
}

}  // namespace lockstep
