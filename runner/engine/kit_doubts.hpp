#pragma once

#include <set>
#include <string>
#include <vector>

#include "runner/program/source/pieces.hpp"

// Code that hidden cases share with visible ones stays in a kit, and nothing tells whose values it holds.
namespace gavel {

// What is left of a suite once its hidden cases are cut out.
struct KeptPiece {
  std::string file;
  std::string name;
  std::string text;
  bool is_visible = false;  // it is a visible case, or lies in a file that only such cases use
};

// Whether a framework calls this piece by itself.
bool is_hook(const std::string& name, std::string_view text);

// Names the first value that may be a hidden case's, with its file. Empty if there is none.
std::string doubtful_value(const std::vector<KeptPiece>& pieces, const std::set<std::string>& hidden_words,
                           const Language& language);

}  // namespace gavel
