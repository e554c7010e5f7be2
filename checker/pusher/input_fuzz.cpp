#include "checker/pusher/input.hpp"

#include "checker/common/reader_properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const auto rewrite = [](std::string_view text) { return pusher::format_boards(pusher::read_boards(text)); };
  const auto is_fit = [](std::string_view text) {
    return std::ranges::all_of(pusher::read_boards(text), [](const pusher::Board& board) {
      return pusher::count_blocks(board) > 0 && std::max(board.rows, board.columns) <= pusher::kMaxSide;
    });
  };
  gavel::check_readers({rewrite, pusher::validate_input, is_fit}, {data, size});
  return 0;
}
