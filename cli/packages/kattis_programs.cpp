// A Kattis program is a file or a folder, and may need other files or changes before it is built.
#include <regex>

#include "base/hash.hpp"
#include "cli/packages/kattis_package.hpp"
#include "suite/package/kattis.hpp"

namespace lockstep::cli::packages {
namespace {

constexpr const char* scripted_source = "run.scripts";

/// Builds a copy of the source's folder.
Language scripted() {
  return {.name = std::string(scripted_language),
          .extensions = {fs::path(scripted_source).extension()},
          .compile = {"sh", "-ec",
                      R"(cp -R "${0%/*}/." "$1"; cd "$1"
if [ -e build ]; then chmod +x build; ./build; fi
chmod +x run; echo 'run: ' > "$2")",
                      "{source}", "{folder}", "{dependencies}"},
          .run = {"{folder}/run"}};
}

/// Adds the files of the program at `path`, under the names that they get in `folder`.
void add_files(const fs::path& path, const fs::path& folder, Files& files) {
  if (!fs::is_directory(path)) files[folder / path.filename()] = read_file(path);
  for (const fs::path& file : files_under(path))
    files[folder / file.lexically_relative(path)] = read_file(file);
}

/// The program's first source, and for C and C++ the others.
Words sources_among(const Files& files, const std::vector<Language>& table,
                    const std::string& entry_point) {
  static const std::regex start(R"(\bmain\s*\(|__main__)");
  const auto rank = [&](const fs::path& name) {
    const std::string stem = name.stem();
    const bool is_native = language_of(name, table)->family == Language::Family::native;
    const bool starts = std::regex_search(files.at(name), start);
    return std::tuple(name.filename() == entry_point || stem == entry_point, is_native && starts,
                      stem == "__main__", stem == "main" || stem == "Main", starts);
  };
  Words sources;
  for (const auto& [name, text] : files) {
    if (language_of(name, table) != nullptr) sources.push_back(name);
  }
  if (sources.empty()) return sources;
  std::iter_swap(sources.begin(), std::ranges::max_element(sources, {}, rank));
  const auto is_native = [&](const std::string& name) {
    return language_of(name, table)->family == Language::Family::native;
  };
  if (!is_native(sources[0])) sources.resize(1);
  if (is_native(sources[0])) std::erase_if(sources, std::not_fn(is_native));
  return sources;
}

/// The folder of include/ for a source's language.
fs::path included_for(const KattisPackage& package, const Language& language) {
  const std::map<std::string, std::string> codes = {
      {"c++", "cpp"}, {"python", "python3"}, {"pypy", "python3"}};
  const fs::path include = package.reading.home / "include";
  const fs::path own =
      include / (codes.contains(language.name) ? codes.at(language.name) : language.name);
  return fs::exists(own) || package.is_legacy ? own : include / "default";
}

Named runnable(const KattisPackage& package, const fs::path& path, bool is_submission,
               const std::string& entry_point) {
  Reading& reading = package.reading;
  std::vector<Language>& extra = reading.settings.languages.extra;
  const auto table = languages(reading.settings.languages);
  const fs::path folder = fs::is_directory(reading.home / path) ? path : path.parent_path();
  Files original;
  add_files(reading.home / path, folder, original);
  Files files = original;
  Words sources = sources_among(files, table, entry_point);
  if (is_submission && !sources.empty()) {
    const fs::path included = included_for(package, *language_of(sources[0], table));
    if (fs::is_directory(included)) add_files(included, folder, files);
    sources = sources_among(files, table, entry_point);
  }
  for (auto& [name, text] : files) text = package.with_constants(std::move(text));
  if (files.contains(folder / "build") || files.contains(folder / "run")) {
    if (std::ranges::count(extra, scripted_language, &Language::name) == 0)
      extra.push_back(scripted());
    // The toolchain knows a build by its source's text.
    std::string digests;
    for (const auto& [name, text] : files) digests += hex_digest(name + hex_digest(text)) + '\n';
    sources = {folder / scripted_source};
    files[sources[0]] = digests;
  }
  if (sources.empty())
    fail("lockstep does not know the language of {}", (reading.home / path).string());
  const std::string& text = files.at(sources[0]);
  if (text.starts_with("#!") && text.find("python2") < text.find('\n'))
    fail("{} is in Python 2", (reading.home / path).string());
  return {shell_line(sources), files == original ? reading.home : reading.staged(files)};
}

}  // namespace

Named KattisPackage::helper(const fs::path& path) const { return runnable(*this, path, false, ""); }

Named KattisPackage::submission(const fs::path& path, const std::string& entry_point) const {
  return runnable(*this, path, true, entry_point);
}

}  // namespace lockstep::cli::packages
