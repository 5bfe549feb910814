#include "cli/packages/reading.hpp"

#include "base/hash.hpp"

namespace lockstep::cli::packages {

fs::path Reading::inside(const fs::path& path) const {
  const fs::path normal = path.lexically_normal();
  if (normal.empty() || normal.is_absolute() || *normal.begin() == "..")
    fail("`{}` is no path inside the package {}", path.string(), home.string());
  return home / normal;
}

Named Reading::program(const fs::path& source, const Words& arguments) const {
  if (language_of(source, languages(settings.languages)) == nullptr)
    fail("lockstep does not know the language of {}", (home / source).string());
  return {shell_line(Words{source} + arguments), home};
}

fs::path Reading::staged(const Files& files) {
  Words key = {"package"};
  for (const auto& [name, text] : files) key = key + Words{name, hex_digest(text)};
  const auto make = [&](const fs::path& folder) {
    for (const auto& [name, text] : files) write_file(folder / "files" / name, text);
    return Paths{};
  };
  return cache.find_or_make(key, make) / "files";
}

void Reading::add_validator(Named validator) {
  if (settings.validator) return settings.more_validators.push_back(std::move(validator));
  settings.validator = std::move(validator);
}

void Reading::add_solution(const fs::path& path, const std::function<Named()>& program,
                           Expectation expected) {
  Named named;
  try {
    named = program();
    const Language language = resolve(named.text, named.home, languages(settings.languages)).language;
    if (!language.compile.empty()) require_executable(language.compile[0], "for it");
  } catch (const Error& cause) {
    return notes.push_back(fmt::format("{} is left out: {}", path.string(), cause.what()));
  }
  if (!expected.is_right()) return settings.flawed.push_back({named, std::move(expected)});
  if (!settings.reference) settings.reference = named;
  settings.solutions.push_back(named);
}

}  // namespace lockstep::cli::packages
