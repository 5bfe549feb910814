#include <cmath>
#include <pugixml.hpp>
#include <regex>

#include "base/text.hpp"
#include "cli/packages/reading.hpp"
#include "cli/units.hpp"

namespace lockstep::cli::packages {
namespace {

using Element = pugi::xml_node;

std::string attribute(Element element, const char* name) { return element.attribute(name).value(); }

/// `parse` gets the text of the child with this name.
template <class Parse>
auto child_as(Element parent, const char* name, Parse parse) {
  try {
    return parse(std::string(trimmed(parent.child_value(name))));
  } catch (const Error& cause) {
    fail("<{}>: {}", name, cause.what());
  }
}

std::uint64_t positive_limit(const std::string& text) {
  return parse_count(text, 1, std::uint64_t{1} << 40);
}

/// The element's <source>.
Named polygon_program(const Reading& reading, Element element, const Words& arguments = {}) {
  const std::string path = attribute(element.child("source"), "path");
  const std::string type = attribute(element.child("source"), "type");
  if (!fs::is_regular_file(reading.inside(path))) fail("the package lacks {}", path);
  if (type == "python.2" || type == "python.pypy2") fail("{} is in Python 2", path);
  Named program = reading.program(path, arguments);
  if (type.starts_with("python.pypy") && find_executable("pypy3")) program.text.insert(0, "pypy3 ");
  return program;
}

/// `pattern` is printf's, with one number.
fs::path numbered(const std::string& pattern, std::size_t number) {
  static const std::regex shape(R"(([^%]*)%(?:0(\d))?d([^%]*))");
  std::smatch match;
  if (!std::regex_match(pattern, match, shape))
    fail("expected a pattern such as tests/%02d, found `{}`", shortened(pattern));
  return fmt::format("{}{:0{}}{}", match[1].str(), number,
                     match[2].matched ? std::stoi(match[2]) : 1, match[3].str());
}

Named generator_of(const Reading& reading, Element problem, Element test, const fs::path& input) {
  const std::string command = attribute(test, "cmd");
  // Polygon starts it with no shell.
  static const std::regex word(R"re("([^"]*)"|(\S+))re");
  Words words;
  for (std::sregex_iterator at(command.begin(), command.end(), word), end; at != end; ++at)
    words.push_back((*at)[(*at)[1].matched ? 1 : 2]);
  if (words.empty() || test.attribute("from-file")) {
    fail("the package lacks {}, and no command prints it; download the full package",
         input.string());
  }
  for (const Element each : problem.child("files").child("executables").children("executable")) {
    if (fs::path(attribute(each.child("source"), "path")).stem() == fs::path(words[0]).stem())
      return polygon_program(reading, each, {words.begin() + 1, words.end()});
  }
  fail("{} is made by `{}`, which the package lacks", input.string(), shortened(words[0]));
}

void read_polygon_tests(Reading& reading, Element problem, Element testset) {
  Settings& settings = reading.settings;
  for (const Element element : testset.child("tests").children("test")) {
    const auto path_by = [&](const char* pattern) {
      return reading.inside(child_as(testset, pattern, [&](const std::string& text) {
        return numbered(text, settings.packaged_tests.size() + 1);
      }));
    };
    const fs::path input = path_by("input-path-pattern");
    const std::string group = attribute(element, "group");
    TestSettings test{.name = input.lexically_relative(reading.home),
                      .subtask = group.empty() ? "" : portable_name(group),
                      .is_sample = element.attribute("sample").as_bool(),
                      .validator_arguments = {"--testset", attribute(testset, "name")}};
    if (!group.empty()) test.validator_arguments = test.validator_arguments + Words{"--group", group};
    if (fs::exists(input)) {
      test.input = input;
    } else {
      test.generator = generator_of(reading, problem, element, test.name);
    }
    if (const fs::path answer = path_by("answer-path-pattern"); fs::exists(answer))
      test.answer = answer;
    settings.packaged_tests.push_back(std::move(test));
  }
  if (settings.packaged_tests.empty()) fail("it has no test");
}

/// A group that is only samples is no subtask.
void read_polygon_groups(Settings& settings, Element testset) {
  std::map<std::string, double> points;
  for (const Element test : testset.child("tests").children("test"))
    points[portable_name(attribute(test, "group"))] += test.attribute("points").as_double();
  for (const Element group : testset.child("groups").children("group")) {
    if (group.attribute("points"))
      points[portable_name(attribute(group, "name"))] = group.attribute("points").as_double();
  }
  const auto is_known = [&](const std::string& name) {
    return std::ranges::count(settings.subtasks, name, &SubtaskSettings::name) > 0;
  };
  for (const TestSettings& test : settings.packaged_tests) {
    if (test.subtask.empty() || is_known(test.subtask)) continue;
    if (const int worth = static_cast<int>(std::lround(points[test.subtask]));
        worth > 0 || !test.is_sample)
      settings.subtasks.push_back({.name = test.subtask, .points = worth});
  }
  for (TestSettings& test : settings.packaged_tests) {
    if (!is_known(test.subtask)) test.subtask.clear();
  }
}

void read_polygon_solutions(Reading& reading, Element solutions) {
  using enum Verdict;
  const std::map<std::string, Expectation> tags = {
      {"main", {}},
      {"accepted", {}},
      {"wrong-answer", Expectation::of({wrong_answer})},
      {"presentation-error", Expectation::of({wrong_answer})},
      {"time-limit-exceeded", Expectation::of({time_limit})},
      {"memory-limit-exceeded", Expectation::of({memory_limit})},
      {"time-limit-exceeded-or-accepted", {.permitted = {time_limit}}},
      {"time-limit-exceeded-or-memory-limit-exceeded", Expectation::of({time_limit, memory_limit})},
      {"rejected", Expectation::rejected()},
      {"failed", Expectation::rejected()}};
  std::vector<Element> all(solutions.children("solution").begin(),
                           solutions.children("solution").end());
  std::ranges::stable_partition(all, [](Element each) { return attribute(each, "tag") == "main"; });
  for (const Element solution : all) {
    const std::string tag = attribute(solution, "tag");
    const std::string path = attribute(solution.child("source"), "path");
    if (tags.contains(tag)) {
      reading.add_solution(path, [&] { return polygon_program(reading, solution); }, tags.at(tag));
    } else if (tag != "do-not-run") {
      reading.notes.push_back(fmt::format("{} is left out: its tag `{}` is not known", path, tag));
    }
  }
}

void read_polygon_problem(Reading& reading, Element problem) {
  Settings& settings = reading.settings;
  const Element judging = problem.child("judging");
  const Element testset = judging.find_child_by_attribute("testset", "name", "tests");
  if (!testset) fail("expected <problem><judging><testset name=\"tests\">");
  if (judging.attribute("run-count").as_int() > 1)
    fail("lockstep cannot judge problems with several runs");
  for (const auto& [name, file] : {std::pair{"input-file", &settings.input_file},
                                   {"output-file", &settings.output_file}}) {
    *file = fs::path(attribute(judging, name)).filename();
    if (*file == "stdin" || *file == "stdout") file->clear();
  }
  settings.time_limit = std::chrono::milliseconds(child_as(testset, "time-limit", positive_limit));
  settings.memory_bytes = child_as(testset, "memory-limit", positive_limit);
  settings.languages.flags.push_back("-I" + fs::absolute(reading.home / "files").string());
  read_polygon_tests(reading, problem, testset);
  read_polygon_groups(settings, testset);

  const Element assets = problem.child("assets");
  if (const Element checker = assets.child("checker"))
    settings.checker = polygon_program(reading, checker);
  if (const Element interactor = assets.child("interactor"))
    settings.interactor = polygon_program(reading, interactor);
  for (const Element validator : assets.child("validators").children("validator"))
    reading.add_validator(polygon_program(reading, validator));
  read_polygon_solutions(reading, assets.child("solutions"));
}

}  // namespace

void read_polygon(Reading& reading) {
  constexpr std::size_t max_bytes = 16 * mebibyte;
  const fs::path file = reading.home / "problem.xml";
  const std::string text = plain_text(read_file(file, max_bytes));
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) throw Error(located(file.string(), text, parsed.offset, parsed.description()));
  try {
    read_polygon_problem(reading, document.child("problem"));
  } catch (const Error& cause) {
    fail("{}: {}", file.string(), cause.what());
  }
}

}  // namespace lockstep::cli::packages
