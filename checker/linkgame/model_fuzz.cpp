#include "checker/linkgame/model.hpp"

#include "checker/common/reader_properties.hpp"
#include "checker/linkgame/validator.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  namespace linkgame = gavel::linkgame;
  const auto rewrite = [](std::string_view text) { return linkgame::format(linkgame::parse(text)); };
  gavel::check_readers({rewrite, linkgame::validate}, {data, size});
  return 0;
}
