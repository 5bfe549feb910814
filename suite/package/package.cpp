#include "suite/package/package.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <yaml-cpp/yaml.h>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "suite/package/layouts.hpp"

namespace lockstep {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view manifest_author = "lockstep";
/// oj refuses a folder with any visible file that is not a test.
constexpr std::array manifest_names = {"manifest.json", ".manifest.json"};

void write_plain(const Package& package, PackageFolder& folder) {
  for (const PackagedTest& test : package.samples) folder.place(test, "", "", ".out");
  for (const TestGroup& group : package.groups) {
    for (const PackagedTest& test : group.tests) folder.place(test, group.name, "", ".out");
  }
}

std::string manifest_of(const Package& package, const PackageFolder& folder) {
  Json files = Json::object();
  for (const fs::path& file : files_under(folder.root()))
    files[file.lexically_relative(folder.root())] = hex_digest(read_file(file));
  Json tests = Json::array();
  for (const auto& [test, group, input, answer] : folder.tests()) {
    Json entry = {
        {"name", test->name}, {"input", input}, {"answer", answer}, {"hash", files[input]}};
    if (!group.empty()) entry["subtask"] = group;
    entry.update(test->recipe.empty() ? Json{{"origin", test->origin}}
                                      : Json{{"recipe", test->recipe}, {"seed", test->seed}});
    tests.push_back(std::move(entry));
  }
  const Json manifest = {
      {"version", 1},         {"written_by", manifest_author}, {"problem", package.name},
      {"seed", package.seed}, {"hash_function", "xxh3-64"},    {"tests", tests},
      {"files", files}};
  return manifest.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

/// The files that our manifest in `folder` lists, with their hashes. Empty if it has none.
Json own_files(const fs::path& folder) {
  for (const char* const name : manifest_names) {
    if (!fs::is_regular_file(folder / name)) continue;
    const std::string text = read_file(folder / name);
    Json manifest = Json::parse(text, nullptr, false);
    if (!manifest.is_object() || manifest["written_by"] != manifest_author ||
        !manifest["files"].is_object())
      continue;
    manifest["files"][name] = hex_digest(text);
    return manifest["files"];
  }
  return Json::object();
}

}  // namespace

void PackageFolder::write_script(const fs::path& name, std::string_view text) const {
  write(name, text);
  fs::permissions(root_ / name,
                  fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
}

void PackageFolder::write_yaml(const fs::path& name, const YAML::Node& node) const {
  write(name, YAML::Dump(node) + '\n');
}

const PackageFolder::Placed& PackageFolder::place(const PackagedTest& test,
                                                  const std::string& group,
                                                  const fs::path& subfolder,
                                                  std::string_view extension) {
  const Placed placed{&test, group, subfolder / (test.name + ".in"),
                      subfolder / fmt::format("{}{}", test.name, extension)};
  create_folder(root_ / subfolder);
  fs::rename(test.input, root_ / placed.input);
  fs::rename(test.answer, root_ / placed.answer);
  return tests_.emplace_back(placed);
}

void check_fits(const Package& package, Layout layout) {
  const auto require_one_of = [](const std::optional<HelperSource>& helper, std::string_view role,
                                 const std::vector<fs::path>& extensions) {
    if (helper &&
        (helper->files.empty() ||
         std::ranges::count(extensions, fs::path(helper->files[0].name).extension()) == 0)) {
      fail("this judge needs the {} as a source file, ending in {}", role,
           extensions.size() > 2 ? ".cpp or .py" : ".cpp");
    }
  };
  if (layout == Layout::kattis) {
    require_one_of(package.checker, "checker", {".cpp", ".cc", ".py"});
    require_one_of(package.validator, "validator", {".cpp", ".cc", ".py"});
  } else if (layout == Layout::dmoj) {
    require_one_of(package.checker, "checker", {".cpp", ".cc"});
    if (package.checker && package.checker->follows_kattis)
      fail("DMOJ needs a checker that follows testlib's conventions");
  }
}

void check_replaceable(const fs::path& folder) {
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) fail("{} is not a folder", folder.string());
  const Json known = own_files(folder);
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_directory() && !entry.is_symlink() && !fs::is_empty(entry)) continue;
    const std::string name = entry.path().lexically_relative(folder);
    if (!known.contains(name) || !entry.is_regular_file() ||
        known[name] != hex_digest(read_file(entry))) {
      fail("{} will not be overwritten: it holds {}, which {}; choose another folder with -o",
           folder.string(), name,
           known.contains(name) ? "was changed since lockstep wrote it"
                                : "is not part of a suite that lockstep wrote");
    }
  }
}

void write_package(const Package& package, Layout layout, const fs::path& folder) {
  const ScratchFolder scratch(folder.parent_path());
  PackageFolder draft(scratch.path() / "package");
  create_folder(draft.root());
  (layout == Layout::plain    ? write_plain
   : layout == Layout::kattis ? write_kattis
                              : write_dmoj)(package, draft);
  draft.write(manifest_names[layout == Layout::plain ? 1 : 0], manifest_of(package, draft));
  check_replaceable(folder);
  // A folder for secret tests stays as private as it was.
  if (struct stat old{}; stat(folder.c_str(), &old) == 0) {
    if (chown(draft.root().c_str(), old.st_uid, old.st_gid) != 0) old.st_mode &= ~S_IRWXG;
    fs::permissions(draft.root(), static_cast<fs::perms>(old.st_mode) & fs::perms::mask);
  }
  if (renameat2(AT_FDCWD, draft.root().c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) == 0)
    return;
  // There is nothing to exchange with, or this file system cannot.
  if (fs::exists(folder)) fs::rename(folder, scratch.path() / "replaced");
  fs::rename(draft.root(), folder);
}

}  // namespace lockstep
