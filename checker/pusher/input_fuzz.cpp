#include "checker/pusher/input.hpp"

#include "checker/common/reader_properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const auto rewrite = [](std::string_view text) { return pusher::format_boards(pusher::read_boards(text)); };
  const auto has_blocks = [](std::string_view text) {
    return std::ranges::all_of(pusher::read_boards(text), pusher::count_blocks);
  };
  gavel::check_readers({rewrite, pusher::validate_input, has_blocks}, {data, size});
  return 0;
}
