#include "cli/problem_folder.hpp"

#include "base/text.hpp"
#include "builtin/problem_files.hpp"
#include "cli/packages/reading.hpp"
#include "cli/report/terminal.hpp"
#include "cli/settings_file.hpp"

namespace lockstep::cli {

std::optional<ProblemFolder> ProblemFolder::find(const std::string& choice) {
  ProblemFolder folder;
  folder.name_ = choice;
  folder.home_ = choice;
  folder.embedded_ = builtin::problem_files(choice);
  if (folder.is_built_in()) return folder;
  if (folder.home_.filename() == settings_file) folder.home_ = folder.home_.parent_path();
  if (folder.has(settings_file)) {
    folder.name_ = fs::canonical(folder.home_ / ".").filename();
    return folder;
  }
  if (choice.empty()) return std::nullopt;
  for (const packages::PackageKind& kind : packages::package_kinds) {
    if (folder.home_.filename() == kind.file) folder.home_ = folder.home_.parent_path() / ".";
    if (!folder.has(kind.file)) continue;
    folder.name_ = fs::canonical(folder.home_).filename();
    folder.package_ = &kind;
    return folder;
  }
  std::error_code ignored;
  if (fs::is_directory(choice, ignored)) {
    fail("{} has no {}, and is no Kattis or Polygon package; `lockstep init DIR` starts a problem "
         "folder", choice, settings_file);
  }
  if (choice.ends_with(".zip") || choice.ends_with(".kpp"))
    fail("-p names a folder, so unzip {} first", choice);
  if (choice.ends_with(".fmt")) fail("-p names a problem; a format goes after --input-format");
  const Words names = builtin::problem_names();
  fail("{} is neither a folder nor a built-in problem ({}){}", choice, fmt::join(names, ", "),
       suggestion(choice, names));
}

bool ProblemFolder::has(const fs::path& file) const {
  std::error_code ignored;
  return is_built_in() ? embedded_.contains(file) : fs::exists(home_ / file, ignored);
}

std::string ProblemFolder::read(const fs::path& file, std::size_t limit_bytes) const {
  return is_built_in() ? embedded_.at(file) : read_file(home_ / file, limit_bytes);
}

std::vector<fs::path> ProblemFolder::list(const std::string& subfolder,
                                          std::string_view extension) const {
  if (package_ != nullptr) return subfolder == "samples" ? packaged_samples_ : Paths{};
  std::vector<fs::path> files;
  for (const auto& [path, content] : embedded_) {
    if (path.starts_with(subfolder + "/")) files.emplace_back(path);
  }
  if (!is_built_in()) {
    for (const fs::path& path : files_under(home_ / subfolder))
      files.push_back(subfolder / path.lexically_relative(home_ / subfolder));
  }
  std::erase_if(files, [&](const fs::path& path) { return path.extension() != extension; });
  return files;
}

void ProblemFolder::apply_to(Settings& settings) {
  if (package_ == nullptr) return apply_problem_file(*this, settings);
  cache_ = std::make_shared<Cache>();
  packages::Reading reading{home_, settings, *cache_};
  package_->read(reading);
  for (const std::string& note : reading.notes) Terminal().warn(printable(note));
  for (const TestSettings& test : settings.packaged_tests) {
    if (test.is_sample && !test.generator)
      packaged_samples_.push_back(test.input.lexically_relative(home_));
  }
}

}  // namespace lockstep::cli
