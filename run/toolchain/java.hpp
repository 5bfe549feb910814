#pragma once

#include <string>
#include <string_view>

namespace lockstep {

struct JavaNames {
  /// What javac wants the file to be called.
  std::string file = "Main.java";
  /// The class to run, with its package.
  std::string main_class = "Main";
};

JavaNames java_names(std::string_view source);

}  // namespace lockstep
