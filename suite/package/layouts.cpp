#include "suite/package/layouts.hpp"

#include <yaml-cpp/yaml.h>

#include "base/text.hpp"

namespace lockstep {
namespace {

constexpr auto all_layouts = std::to_array<Layout>({
    // oj refuses a folder with any visible file that is not a test.
    {.name = "plain", .write = write_plain, .hides_manifest = true},
    {.name = "kattis", .write = write_kattis, .ships_solutions = true},
    {.name = "kattis-2025", .write = write_kattis_2025, .ships_solutions = true},
    {.name = "domjudge", .write = write_domjudge, .ships_solutions = true},
    {.name = "dmoj", .write = write_dmoj},
    {.name = "cms", .write = write_cms},
    {.name = "hydro", .write = write_hydro},
});

void emit(YAML::Emitter& out, const Document& node) {
  if (node.is_object()) {
    out << YAML::BeginMap;
    for (const auto& [key, value] : node.items()) emit(out << key, value);
    out << YAML::EndMap;
  } else if (node.is_array()) {
    if (std::ranges::all_of(node, &Document::is_primitive)) out << YAML::Flow;
    out << YAML::BeginSeq;
    for (const Document& item : node) emit(out, item);
    out << YAML::EndSeq;
  } else if (node.is_string()) {
    out << YAML::DoubleQuoted << printable(node.get<std::string>());
  } else {
    out << node.dump();
  }
}

}  // namespace

std::span<const Layout> layouts() { return all_layouts; }

void PackageFolder::write_script(const fs::path& name, std::string_view text) const {
  write(name, text);
  fs::permissions(root_ / name,
                  fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
}

void PackageFolder::write_yaml(const fs::path& name, const Document& document) const {
  YAML::Emitter out;
  emit(out, document);
  write(name, fmt::format("{}\n", out.c_str()));
}

const PackageFolder::Placed& PackageFolder::place_as(const PackagedTest& test,
                                                     const std::string& group,
                                                     const fs::path& input,
                                                     const fs::path& answer) {
  for (const auto& [from, to] : {std::pair{test.input, input}, {test.answer, answer}}) {
    create_folder((root_ / to).parent_path());
    fs::rename(from, root_ / to);
  }
  return tests_.emplace_back(Placed{&test, group, input, answer});
}

const PackageFolder::Placed& PackageFolder::place(const PackagedTest& test,
                                                  const std::string& group,
                                                  const fs::path& subfolder,
                                                  std::string_view extension) {
  return place_as(test, group, subfolder / (test.name + ".in"),
                  subfolder / fmt::format("{}{}", test.name, extension));
}

void PackageFolder::leave_to_the_judge(std::string_view setting, std::string_view value) {
  warn(fmt::format("the package has no place for the {}, so set {} on the judge", setting, value));
}

std::size_t PackageFolder::output_limit(const Package& package) const {
  std::size_t limit = package.output_bytes;
  for (const Placed& test : tests_) {
    if (const std::size_t size = fs::file_size(root_ / test.answer); size > limit)
      limit = (size / mebibyte + 1) * mebibyte;
  }
  return limit;
}

std::size_t whole_mebibytes(std::size_t bytes, std::string_view limit) {
  if (bytes % mebibyte != 0) fail("its {} limit is a whole number of MiB", limit);
  return bytes / mebibyte;
}

void require_standard_streams(const Package& package) {
  if (!package.input_file.empty() || !package.output_file.empty())
    fail("its programs use standard input and output, not --input-file or --output-file");
}

void mention_stack_limit(const Package& package, PackageFolder& folder) {
  if (package.stack_bytes)
    folder.leave_to_the_judge("stack limit", fmt::format("{} KiB", *package.stack_bytes >> 10));
}

void mention_output_limit(const Package& package, PackageFolder& folder) {
  if (const std::size_t limit = folder.output_limit(package); limit != Limits{}.output_bytes)
    folder.leave_to_the_judge("output limit", fmt::format("{} KiB", limit >> 10));
}

std::string_view package_template(std::string_view name) {
  static const std::map<std::string_view, std::string_view> templates = {
#include "package_templates.inc"
  };
  return templates.at(name);
}

}  // namespace lockstep
