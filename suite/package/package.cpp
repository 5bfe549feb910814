#include "suite/package/package.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "suite/package/layouts.hpp"

namespace lockstep {
namespace {

constexpr std::string_view manifest_author = "lockstep";
constexpr std::array manifest_names = {"manifest.json", ".manifest.json"};

std::string manifest_of(const Package& package, const PackageFolder& folder) {
  Document files = Document::object();
  // Hidden files count too.
  for (const fs::path& file : std::set<fs::path>(fs::recursive_directory_iterator(folder.root()),
                                                 fs::recursive_directory_iterator())) {
    if (fs::is_regular_file(file))
      files[file.lexically_relative(folder.root())] = hex_digest(read_file(file));
  }
  Document tests = Document::array();
  for (const auto& [test, group, input, answer] : folder.tests()) {
    Document entry = {
        {"name", test->name}, {"input", input}, {"answer", answer}, {"hash", files[input]}};
    if (!group.empty()) entry["subtask"] = group;
    entry.update(test->recipe.empty() ? Document{{"origin", test->origin}}
                                      : Document{{"recipe", test->recipe}, {"seed", test->seed}});
    tests.push_back(std::move(entry));
  }
  const Document manifest = {
      {"version", 1},         {"written_by", manifest_author}, {"problem", package.name},
      {"seed", package.seed}, {"hash_function", "xxh3-64"},    {"tests", tests},
      {"files", files}};
  return manifest.dump(2, ' ', true, Document::error_handler_t::replace) + '\n';
}

/// The files that our manifest in `folder` lists, with their hashes. Empty if it has none.
Document own_files(const fs::path& folder) {
  for (const char* const name : manifest_names) {
    if (!fs::is_regular_file(folder / name)) continue;
    const std::string text = read_file(folder / name);
    Document manifest = Document::parse(text, nullptr, false);
    if (!manifest.is_object() || manifest["written_by"] != manifest_author ||
        !manifest["files"].is_object())
      continue;
    manifest["files"][name] = hex_digest(text);
    return manifest["files"];
  }
  return Document::object();
}

}  // namespace

void check_fits(const Package& package, const Layout& layout) {
  const ScratchFolder scratch;
  PackageFolder rehearsal(scratch.path(), "");
  try {
    layout.write(package, rehearsal);
  } catch (const Error& cause) {
    fail("--to {} cannot express this problem: {}", layout.name, cause.what());
  }
}

void check_replaceable(const fs::path& folder) {
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) fail("{} is not a folder", folder.string());
  const Document known = own_files(folder);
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

Words write_package(const Package& package, const Layout& layout, const fs::path& folder) {
  const ScratchFolder scratch(folder.parent_path());
  PackageFolder draft(scratch.path() / "package", folder.filename());
  create_folder(draft.root());
  layout.write(package, draft);
  draft.write(manifest_names.at(layout.hides_manifest), manifest_of(package, draft));
  check_replaceable(folder);
  // A folder for secret tests stays as private as it was.
  if (struct stat old{}; stat(folder.c_str(), &old) == 0) {
    if (chown(draft.root().c_str(), old.st_uid, old.st_gid) != 0) old.st_mode &= ~S_IRWXG;
    fs::permissions(draft.root(), static_cast<fs::perms>(old.st_mode) & fs::perms::mask);
  }
  if (renameat2(AT_FDCWD, draft.root().c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) == 0)
    return draft.warnings();
  // There is nothing to exchange with, or this file system cannot.
  if (fs::exists(folder)) fs::rename(folder, scratch.path() / "replaced");
  fs::rename(draft.root(), folder);
  return draft.warnings();
}

}  // namespace lockstep
