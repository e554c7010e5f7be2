#include "checker/pusher/level.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "checker/common/input_error.hpp"
#include "checker/common/number.hpp"

namespace pusher {
namespace {

constexpr std::string_view kLevelForm = "x=COLUMNS&y=ROWS&board=ROW,ROW,...";

// Takes what comes before the first of the separators from the text, and that separator too.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view head = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

struct LevelParser {
  std::string_view query;
  std::size_t line;

  [[noreturn]] void fail(const std::string& cause) const { throw gavel::InputError(line, cause); }

  std::optional<std::string_view> find(const std::string& key) const {
    std::optional<std::string_view> found;
    for (std::string_view rest = query; !rest.empty();) {
      // The ';' ends an "&amp;".
      std::string_view field = take_until(rest, "&;");
      if (take_until(field, "=") != key) continue;
      if (found) fail("the level gives " + key + " twice");
      found = field;
    }
    return found;
  }

  int side(const std::string& key, const std::string& meaning, int largest) const {
    const std::optional<std::string_view> text = find(key);
    if (!text) fail("the level does not give " + key + ", " + meaning);
    const std::optional<int> value = gavel::parse_integer<int>(*text);
    if (value && *value >= 1 && *value <= largest) return *value;
    fail(key + ", " + meaning + ", must be an integer from 1 to " + std::to_string(largest) + ", not " +
         gavel::quote(*text));
  }

  // Rows end at a comma, which an address writes as %2C. Without any, they simply follow each other.
  Board board(std::string_view cells, int largest_side) const {
    Board result;
    result.columns = side("x", "the number of columns", largest_side);
    result.rows = side("y", "the number of rows", largest_side);
    const auto columns = static_cast<std::size_t>(result.columns);
    const bool has_commas = cells.find_first_of(",%") != std::string_view::npos;
    int row = 0;
    for (; !cells.empty(); ++row) {
      if (row == result.rows) fail("the board has more rows than y=" + std::to_string(result.rows));
      const std::string_view symbols = cells.substr(0, has_commas ? cells.find_first_of(",%") : columns);
      cells.remove_prefix(symbols.size());
      const bool encoded = cells.substr(0, 3) == "%2C" || cells.substr(0, 3) == "%2c";
      if (has_commas && !cells.empty()) {
        if (cells[0] == '%' && !encoded) fail("the board holds " + gavel::quote(cells.substr(0, 3)));
        cells.remove_prefix(encoded ? 3 : 1);
      }
      add_row(result, row, symbols);
    }
    if (row < result.rows)
      fail("the board ends after " + std::to_string(row) + " of y=" + std::to_string(result.rows) + " rows");
    return result;
  }

  void add_row(Board& result, int row, std::string_view symbols) const {
    const std::string name = "row " + std::to_string(row) + " of the board";
    if (const std::size_t bad = symbols.find_first_not_of(kSymbols); bad != std::string_view::npos) {
      fail(name + " holds " + gavel::quote(symbols.substr(bad, 1)) + ", which is neither '.' nor one of a to z");
    }
    if (symbols.size() != static_cast<std::size_t>(result.columns)) {
      fail(name + " has length " + std::to_string(symbols.size()) + ", but x=" + std::to_string(result.columns));
    }
    for (const char symbol : symbols) result.heights.push_back(static_cast<int>(kSymbols.find(symbol)));
  }
};

}  // namespace

std::vector<Level> read_levels(std::string_view text, int largest_side) {
  std::vector<Level> levels;
  if (text.substr(0, 3) == "\xEF\xBB\xBF") text.remove_prefix(3);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  const bool starts_with_number = start != std::string_view::npos && text[start] >= '0' && text[start] <= '9';
  if (starts_with_number || text.find('=') == std::string_view::npos) return levels;
  const bool is_page = text.find('<') != std::string_view::npos;
  for (std::size_t line = 1; !text.empty(); ++line) {
    const std::string_view whole = take_until(text, "\n");
    const std::size_t earlier = levels.size();
    for (std::string_view rest = whole; !rest.empty();) {
      const LevelParser parser{take_until(rest, " \t\r\"'<>?"), line};
      const std::optional<std::string_view> cells = parser.find("board");
      if (!cells) continue;
      Board board = parser.board(*cells, largest_side);
      // The game's page gives its level twice, for two kinds of browser.
      if (!is_page || levels.empty() || !(levels.back().board == board)) levels.push_back({std::move(board), line});
    }
    if (!is_page && levels.size() == earlier && whole.find_first_not_of(" \t\r") != std::string_view::npos) {
      throw gavel::InputError(line, "expected a level, " + std::string(kLevelForm) + ", not " + gavel::quote(whole));
    }
  }
  if (levels.empty()) throw gavel::InputError(1, "the page holds no level, " + std::string(kLevelForm));
  return levels;
}

}  // namespace pusher
