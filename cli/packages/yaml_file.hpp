#pragma once

#include <yaml-cpp/yaml.h>

#include "base/error.hpp"
#include "run/toolchain/command_line.hpp"

namespace lockstep::cli::packages {

/// A value in a YAML file, or the lack of one. Errors name its file and line.
class Yaml {
 public:
  /// `text` must be a map, or empty.
  static Yaml parse(const fs::path& file, const std::string& text);
  /// A file that is not there is empty.
  static Yaml load(const fs::path& file);

  explicit operator bool() const { return !node_.IsNull(); }
  bool is_map() const { return node_.IsMap(); }
  Yaml operator[](const std::string& key) const;
  std::vector<std::pair<std::string, Yaml>> entries() const;
  std::vector<Yaml> items() const;

  /// Empty if it is missing.
  std::string text() const;
  /// A list's items, or a string's words.
  Words words() const;

  /// `read` gets the text, and may throw an Error that holds the cause alone.
  template <class Read>
  auto as(Read read) const {
    const std::string value = text();
    try {
      return read(value);
    } catch (const Error& cause) {
      reject(cause.what());
    }
  }

  [[noreturn]] void reject(std::string_view cause) const;

  Yaml() = default;
  Yaml(const Yaml&) = default;
  /// Assigning a YAML::Node would change the document that it is part of.
  Yaml& operator=(const Yaml& other) {
    file_ = other.file_;
    node_.reset(other.node_);
    return *this;
  }

 private:
  Yaml(fs::path file, const YAML::Node& node) : file_(std::move(file)), node_(node) {}

  fs::path file_;
  YAML::Node node_;
};

/// A package's file of settings, however an editor saved it. Empty if it is not there.
std::string settings_text(const fs::path& file);

}  // namespace lockstep::cli::packages
