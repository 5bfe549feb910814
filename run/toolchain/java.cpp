#include "run/toolchain/java.hpp"

#include <algorithm>
#include <vector>

namespace lockstep {
namespace {

bool is_name_part(unsigned char c) {
  return std::isalnum(c) || c == '_' || c == '$' || c == '.' || c > 127;
}

/// Names and braces, without what comments and literals hold.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  const auto skip_past = [&](std::size_t opening, std::string_view end, bool has_escapes) {
    std::size_t at = opening;
    while (at < text.size() && !text.substr(at).starts_with(end))
      at += has_escapes && text[at] == '\\' ? 2 : 1;
    return std::min(text.size(), at + end.size());
  };
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = skip_past(2, "\n", false);
    } else if (text.starts_with("/*")) {
      length = skip_past(2, "*/", false);
    } else if (text.starts_with(R"(""")")) {
      length = skip_past(3, R"(""")", true);
    } else if (text[0] == '"' || text[0] == '\'') {
      length = skip_past(1, text.substr(0, 1), true);
    } else if (is_name_part(text[0]) || text[0] == '{' || text[0] == '}') {
      length =
          std::max<std::size_t>(1, std::ranges::find_if_not(text, is_name_part) - text.begin());
      tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return tokens;
}

}  // namespace

JavaNames java_names(std::string_view source) {
  JavaNames names;
  const auto tokens = tokens_of(source);
  std::string package;
  // The binary name of the type that each open brace is in.
  std::vector<std::string> scopes;
  std::string declared;
  bool is_public = false;
  bool found_public_main = false;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    const std::string next(tokens[at + 1]);
    if (token == "package" && scopes.empty()) package = next + ".";
    if (token == "public" && scopes.empty()) is_public = true;
    if (token == "class" || token == "interface" || token == "enum" || token == "record") {
      declared = scopes.empty() ? package + next : scopes.back() + "$" + next;
      if (scopes.empty() && is_public) names.file = next + ".java";
    }
    if (token == "{") {
      scopes.push_back(declared.empty() && !scopes.empty() ? scopes.back() : declared);
      declared.clear();
    }
    if (token == "}" && !scopes.empty()) {
      scopes.pop_back();
      is_public &= !scopes.empty();
    }
    if (token == "void" && next == "main" && !scopes.empty() && !found_public_main) {
      names.main_class = scopes.back();
      found_public_main = is_public && scopes.size() == 1;
    }
  }
  return names;
}

}  // namespace lockstep
