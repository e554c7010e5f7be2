#include "checker/sokoban/model.hpp"

#include "checker/common/reader_properties.hpp"
#include "checker/sokoban/validator.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  namespace sokoban = gavel::sokoban;
  const auto rewrite = [](std::string_view text) { return sokoban::format(sokoban::parse(text)); };
  gavel::check_readers({rewrite, sokoban::validate}, {data, size});
  return 0;
}
