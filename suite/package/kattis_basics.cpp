#include "base/hash.hpp"
#include "base/text.hpp"
#include "suite/package/kattis.hpp"

namespace lockstep {
namespace {

std::string tex_text(std::string_view text) {
  std::string safe;
  for (const char c : printable(text)) {
    const bool is_special = std::string_view("\\{}$&#^_%~\n").find(c) != std::string_view::npos;
    safe += is_special ? fmt::format("\\symbol{{{}}}", int{c}) : std::string(1, c);
  }
  return safe;
}

void write_statement(const Package& package, const PackageFolder& folder, const fs::path& home) {
  // The legacy version has no Markdown.
  for (const std::string extension : {".tex", ".md", ".pdf"}) {
    if (!package.statements.contains(extension) || (extension == ".md" && home != "statement"))
      continue;
    return folder.write(home / ("problem.en" + extension), package.statements.at(extension));
  }
  folder.write(
      home / "problem.en.tex",
      fmt::format(
          "\\problemname{{{}}}\n\n% A statement.tex in the problem's folder replaces this file.\n",
          tex_text(package.name)));
}

void write_formats(const Package& package, const PackageFolder& folder) {
  folder.write(kattis_formats / "input.fmt", package.format->text);
  Document formats = {{"set", package.narrowings}};
  for (const TestGroup& group : package.groups) {
    if (group.name.empty()) continue;
    Document subtask = {{"name", group.name}, {"set", group.narrowings}};
    if (group.format->text != package.format->text) {
      const std::string file = fmt::format("subtask-{}.fmt", group.name);
      folder.write(kattis_formats / file, group.format->text);
      subtask["input-format"] = file;
    }
    formats["subtasks"].push_back(subtask);
  }
  folder.write_yaml(kattis_formats / "formats.yaml", formats);
}

/// The same for every suite of one problem, so that a judge takes a new one for an update.
std::string uuid_of(const Package& package) {
  const std::string hex = hex_digest(package.name) + hex_digest(package.format->text);
  return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20));
}

}  // namespace

Document write_kattis_basics(const Package& package, PackageFolder& folder,
                             const fs::path& statement_folder) {
  require_standard_streams(package);
  if (package.is_encoded)
    fail("it needs a validator of the encoded input, and the format describes the plain one");
  for (const PackagedTest& test : package.samples) folder.place(test, "", "data/sample", ".ans");
  for (const TestGroup& group : package.groups) {
    for (const PackagedTest& test : group.tests)
      folder.place(test, group.name, fs::path("data/secret") / group.name, ".ans");
  }
  write_input_validators(package, folder);
  write_formats(package, folder);
  write_statement(package, folder, statement_folder);
  if (!std::ranges::all_of(folder.final_name(),
                           [](unsigned char c) { return std::islower(c) || std::isdigit(c); }))
    folder.warn("Kattis wants the folder's name to have only a-z and 0-9");
  mention_stack_limit(package, folder);
  return {{"name", package.name},
          {"uuid", uuid_of(package)},
          {"limits",
           {{"memory", whole_mebibytes(package.memory_bytes, "memory")},
            {"output", whole_mebibytes(folder.output_limit(package), "output")}}}};
}

std::set<std::string> kattis_failures(const std::set<Verdict>& verdicts) {
  std::set<std::string> failures;
  for (const Verdict verdict : verdicts) {
    switch (verdict) {
      case Verdict::ok: break;
      case Verdict::wrong_answer:
      case Verdict::output_limit: failures.insert("WA"); break;
      case Verdict::time_limit: failures.insert("TLE"); break;
      case Verdict::runtime_error:
      case Verdict::sanitizer:
      case Verdict::memory_limit: failures.insert("RTE"); break;
    }
  }
  return failures;
}

std::set<std::string> kattis_failures(const Submission& submission) {
  std::set<std::string> failures = kattis_failures(submission.on_samples);
  for (const auto& verdicts : submission.in_groups) failures.merge(kattis_failures(verdicts));
  return failures;
}

}  // namespace lockstep
