// TOML as people save it, with errors that point into the file. Keeps toml++, which is slow to
// compile, out of every other file.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

inline constexpr std::size_t max_settings_bytes = 1 << 20;

/// One value of a TOML file. Asking for the wrong type throws an Error that shows the value.
class Setting {
 public:
  enum class Type { text, integer, real, boolean, list, table };

  /// The file's top table. Refuses a `version` other than 1.
  static Setting parse(std::string name, std::string text);

  const std::string& key() const { return key_; }
  Type type() const { return type_; }

  const std::string& text() const;
  /// Any single value, spelled as it would be on the command line.
  const std::string& spelling() const;
  std::int64_t integer() const;
  double real() const;
  bool boolean() const;
  /// A list's elements. A single value counts as a list of one.
  std::vector<Setting> items() const;
  /// A table's entries in file order.
  const std::vector<Setting>& entries() const;
  /// The same, refusing any key that is not `known` and suggesting the right one.
  const std::vector<Setting>& entries(const std::vector<std::string>& known) const;

  [[noreturn]] void reject(std::string_view cause) const;
  [[noreturn]] void reject_key(std::string_view cause) const;

 private:
  friend class SettingsFile;
  void expect(Type type, std::string_view description) const;

  std::shared_ptr<const class SettingsFile> file_;
  std::string key_;
  std::size_t key_offset_ = 0;
  std::size_t offset_ = 0;
  Type type_ = Type::table;
  std::string spelling_;
  std::vector<Setting> children_;
};

/// `text` as a TOML string.
std::string toml_quoted(std::string_view text);

}  // namespace lockstep
