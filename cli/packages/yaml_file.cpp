#include "cli/packages/yaml_file.hpp"

#include <sstream>

#include "base/settings.hpp"
#include "base/text.hpp"

namespace lockstep::cli::packages {

std::string settings_text(const fs::path& file) {
  return fs::exists(file) ? plain_text(read_file(file, max_settings_bytes)) : "";
}

Yaml Yaml::parse(const fs::path& file, const std::string& text) {
  try {
    const Yaml root(file, YAML::Load(text));
    if (root && !root.is_map()) root.reject("expected lines such as `key: value`");
    return root;
  } catch (const YAML::Exception& error) {
    fail("{}:{}: {}", file.string(), error.mark.line + 1, printable(error.msg));
  }
}

Yaml Yaml::load(const fs::path& file) { return parse(file, settings_text(file)); }

Yaml Yaml::operator[](const std::string& key) const {
  if (*this && !is_map()) reject(fmt::format("expected a map, which may have `{}`", key));
  return {file_, *this && node_[key] ? node_[key] : YAML::Node()};
}

std::vector<std::pair<std::string, Yaml>> Yaml::entries() const {
  if (*this && !is_map()) reject("expected a map");
  std::vector<std::pair<std::string, Yaml>> entries;
  for (const auto& entry : node_)
    entries.emplace_back(Yaml(file_, entry.first).text(), Yaml(file_, entry.second));
  return entries;
}

std::vector<Yaml> Yaml::items() const {
  if (*this && !node_.IsSequence()) reject("expected a list");
  std::vector<Yaml> items;
  for (const auto& item : node_) items.push_back({file_, item});
  return items;
}

std::string Yaml::text() const {
  if (*this && !node_.IsScalar()) reject("expected one value");
  return *this ? node_.Scalar() : "";
}

Words Yaml::words() const {
  Words words;
  if (node_.IsSequence()) {
    for (const Yaml& item : items()) words.push_back(item.text());
    return words;
  }
  std::istringstream line(text());
  return {std::istream_iterator<std::string>(line), {}};
}

void Yaml::reject(std::string_view cause) const {
  fail("{}{}: {}", file_.string(), *this ? fmt::format(":{}", node_.Mark().line + 1) : "", cause);
}

}  // namespace lockstep::cli::packages
