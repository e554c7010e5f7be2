// A source's pieces lie within it, in order and apart.

#include "runner/program/source/pieces.hpp"

#include <cassert>

#include "runner/base/locations.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  static const Languages languages({data_folder() / "languages.yaml"});
  for (const char* id : {"cpp", "python3", "java"}) {
    std::size_t last = 0;
    for (const Piece& piece : pieces_of({data, size}, *languages.named(id), [](std::string_view) { return true; })) {
      assert(last <= piece.begin && piece.begin <= piece.body && piece.body <= piece.end && piece.end <= size);
      last = piece.end;
    }
  }
  return 0;
}
