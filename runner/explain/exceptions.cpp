#include "runner/explain/exceptions.hpp"

#include <algorithm>
#include <array>

#include "runner/base/text.hpp"
#include "runner/explain/source_parts.hpp"

namespace gavel {
namespace {

struct ExceptionKind {
  const char* kind;
  const char* meaning;
  std::string_view types;
  std::array<std::string_view, 6> signs;  // in the message, where the type does not tell
};

constexpr std::array kExceptionKinds{
    ExceptionKind{"stack",
                  "its recursion goes too deep",
                  "RecursionError StackOverflowError StackOverflowException",
                  {"stack overflow", "call stack size", "overflowed its stack"}},
    ExceptionKind{"memory",
                  "it asks for more memory than it may have",
                  "MemoryError OutOfMemoryError OutOfMemoryException bad_alloc",
                  {"out of memory", "memory allocation of"}},
    ExceptionKind{"division-by-zero",
                  "it divides by zero",
                  "ZeroDivisionError DivideByZeroException EDivByZero",
                  {": / by zero", "divide by zero", "ivision by zero", "divisor of zero"}},
    ExceptionKind{"out-of-bounds",
                  "an index is out of range",
                  "IndexError IndexOutOfBoundsException ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException "
                  "IndexOutOfRangeException ArgumentOutOfRangeException ERangeError",
                  {"index out of", "bounds out of range", "_M_range_check", "out_of_range: basic_string::"}},
    ExceptionKind{"null",
                  "it uses a value that is not there",
                  "NullPointerException NullReferenceException",
                  {"'NoneType'", "nil pointer", "properties of undefined", "properties of null", "`None` value"}},
    ExceptionKind{"overflow",
                  "a value does not fit its type",
                  "OverflowError OverflowException",
                  {"with overflow", "integer overflow"}},
    ExceptionKind{"input", "it reads more than the input holds", "EOFError", {"NoSuchElementException: No line found"}},
    ExceptionKind{"input",
                  "the text that it takes for a number is not one that fits",
                  "InputMismatchException NumberFormatException FormatException",
                  {"invalid literal for", "could not convert string", "ParseIntError"}},
    ExceptionKind{"assertion", "an assertion fails", "AssertionError", {"failed assertion", "assertion failed"}}};

constexpr std::string_view kOtherTypes =
    "ArithmeticError AttributeError Exception FileNotFoundError ImportError IndentationError KeyError LookupError "
    "ModuleNotFoundError NameError NotImplementedError OSError PermissionError RuntimeError StatisticsError "
    "StopIteration SyntaxError TabError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError ValueError "
    "Error RangeError ReferenceError ArithmeticException ArrayStoreException ClassCastException "
    "ConcurrentModificationException EmptyStackException ExceptionInInitializerError FileNotFoundException IOException "
    "IllegalArgumentException IllegalFormatConversionException IllegalStateException InvalidOperationException "
    "KeyNotFoundException MissingFormatArgumentException NegativeArraySizeException NoSuchElementException "
    "PatternSyntaxException RuntimeException UnknownFormatConversionException UnsupportedOperationException "
    "bad_array_new_length invalid_argument length_error logic_error out_of_range runtime_error";

// "KeyError" for "uncaught KeyError: 3", without its package or namespace.
std::string type_in(std::string_view report) {
  if (!report.starts_with("uncaught ")) return {};
  report.remove_prefix(report.starts_with("uncaught exception ") ? sizeof "uncaught exception" : sizeof "uncaught");
  report = report.substr(0, report.find(' '));
  if (report.ends_with(':')) report.remove_suffix(1);
  return std::string(report.substr(report.find_last_of(".:$") + 1));
}

// A program can make a type's name of its input, so only a name that was fixed before the run is public.
bool is_fixed_name(const Inquiry& inquiry, const std::string& type) {
  const auto declares_it = [&](const Code& code) {
    const std::vector<Token> tokens = code.tokens();
    return std::ranges::adjacent_find(tokens, [&](const Token& word, const Token& name) {
             return is_one_of(word.text, "class struct") && name.text == type;
           }) != tokens.end();
  };
  const auto lists_it = [&](const ExceptionKind& known) { return is_one_of(type, known.types); };
  return is_one_of(type, kOtherTypes) || std::ranges::any_of(kExceptionKinds, lists_it) ||
         std::ranges::any_of(inquiry.code, declares_it);
}

}  // namespace

Finding exception_finding(const Inquiry& inquiry, const std::string& report, std::optional<SourcePlace> place) {
  // The place is given beside it.
  const std::string text = report.ends_with(')') ? report.substr(0, report.rfind(" (line ")) : report;
  const std::string type = type_in(text);
  const std::string stop = is_fixed_name(inquiry, type) ? "it stops with an uncaught " + type
                                                        : "it stops with an error that it does not catch";
  const auto* known = std::ranges::find_if(kExceptionKinds, [&](auto& one) { return is_one_of(type, one.types); });
  const auto has_sign = [&](const ExceptionKind& one) {
    return std::ranges::any_of(one.signs, [&](std::string_view sign) { return !sign.empty() && contains(text, sign); });
  };
  if (known == kExceptionKinds.end()) known = std::ranges::find_if(kExceptionKinds, has_sign);
  if (known == kExceptionKinds.end()) return {"exception", text, place, stop};
  return {known->kind, text, place, is_fixed_name(inquiry, type) ? stop + ": " + known->meaning : known->meaning};
}

}  // namespace gavel
