#include "base/settings.hpp"

#include <toml++/toml.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lockstep {

class SettingsFile : public std::enable_shared_from_this<SettingsFile> {
 public:
  SettingsFile(std::string name, std::string text)
      : name_(std::move(name)), text_(plain_text(std::move(text))), lines_(split_lines(text_)) {}

  [[noreturn]] void reject(std::size_t offset, std::string_view cause) const {
    throw Error(located(name_, text_, offset, cause));
  }

  Setting parse() const {
    // toml++ recurses once for each dot of a key, with no limit of its own.
    for (const std::string_view line : lines_) {
      if (std::ranges::count(line, '.') > 1000) {
        reject(line.data() - text_.data(), "this line has more than 1000 dots");
      }
    }
    try {
      return convert(toml::parse(text_));
    } catch (const toml::parse_error& problem) {
      reject(offset_of(problem.source().begin), printable(problem.description()));
    }
  }

 private:
  std::size_t offset_of(toml::source_position position) const {
    if (position.line == 0) return 0;
    if (position.line > lines_.size()) return text_.size();
    const std::string_view line = lines_[position.line - 1];
    // toml++ counts columns in characters.
    const char* const end = utf8::find_invalid(line.begin(), line.end());
    const char* place = line.begin();
    for (auto column = 1U; column < position.column && place != end; ++column)
      utf8::next(place, end);
    return place - text_.data();
  }

  Setting convert(const toml::node& node, std::string_view key = "") const {
    Setting setting;
    setting.file_ = shared_from_this();
    setting.key_ = key;
    setting.key_offset_ = setting.offset_ = offset_of(node.source().begin);
    const auto set = [&](Setting::Type type, std::string spelling) {
      setting.type_ = type;
      setting.spelling_ = std::move(spelling);
    };
    if (const auto* table = node.as_table()) {
      for (const auto& [name, value] : *table) {
        setting.children_.push_back(convert(value, name.str()));
        setting.children_.back().key_offset_ = offset_of(name.source().begin);
      }
      std::ranges::sort(setting.children_, {}, &Setting::key_offset_);
    } else if (const auto* array = node.as_array()) {
      setting.type_ = Setting::Type::list;
      for (const auto& item : *array) setting.children_.push_back(convert(item, key));
    } else if (const auto* text = node.as_string()) {
      set(Setting::Type::text, text->get());
    } else if (const auto* integer = node.as_integer()) {
      set(Setting::Type::integer, fmt::to_string(integer->get()));
    } else if (const auto* real = node.as_floating_point()) {
      set(Setting::Type::real, fmt::to_string(real->get()));
    } else if (const auto* boolean = node.as_boolean()) {
      set(Setting::Type::boolean, boolean->get() ? "true" : "false");
    } else {
      reject(setting.offset_, "no setting takes a date or a time; put text in quotes");
    }
    return setting;
  }

  std::string name_;
  std::string text_;
  std::vector<std::string_view> lines_;
};

Setting Setting::parse(std::string name, std::string text) {
  Setting top = std::make_shared<SettingsFile>(std::move(name), std::move(text))->parse();
  const auto version = std::ranges::find(top.children_, "version", &Setting::key_);
  if (version == top.children_.end()) top.reject("the file must start with `version = 1`");
  if (version->integer() != 1) {
    version->reject(
        fmt::format("this lockstep reads version 1, not version {}", version->integer()));
  }
  top.children_.erase(version);
  return top;
}

void Setting::expect(Type type, std::string_view description) const {
  if (type_ != type) reject(fmt::format("`{}` must be {}", shortened(key_), description));
}

const std::string& Setting::text() const {
  expect(Type::text, "text in quotes");
  return spelling_;
}

const std::string& Setting::spelling() const {
  if (type_ == Type::list || type_ == Type::table) expect(Type::text, "a single value");
  return spelling_;
}

std::int64_t Setting::integer() const {
  const auto whole = parse_integer(spelling_);
  if (type_ != Type::real || !whole) expect(Type::integer, "a whole number");
  return *whole;
}

double Setting::real() const {
  if (type_ != Type::integer) expect(Type::real, "a number");
  return std::strtod(spelling_.c_str(), nullptr);
}

bool Setting::boolean() const {
  expect(Type::boolean, "true or false");
  return spelling_ == "true";
}

std::vector<Setting> Setting::items() const {
  return type_ == Type::list ? children_ : std::vector{*this};
}

const std::vector<Setting>& Setting::entries() const {
  expect(Type::table, "a table");
  return children_;
}

const std::vector<Setting>& Setting::entries(const std::vector<std::string>& known) const {
  for (const Setting& entry : entries()) {
    if (std::ranges::find(known, entry.key_) != known.end()) continue;
    const std::string near = suggestion(entry.key_, known);
    entry.reject_key(fmt::format(
        "unknown key `{}`{}", shortened(entry.key_),
        near.empty() ? fmt::format("; the keys here are {}", fmt::join(known, ", ")) : near));
  }
  return children_;
}

void Setting::reject(std::string_view cause) const { file_->reject(offset_, cause); }

void Setting::reject_key(std::string_view cause) const { file_->reject(key_offset_, cause); }

std::string toml_quoted(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::none);
  return out.str();
}

}  // namespace lockstep
