#pragma once

#include <unordered_map>

#include "runner/spec/language/forest.hpp"
#include "runner/spec/language/memory.hpp"

namespace gavel::spec {

// Goes through a description's steps. Reading an input and writing one differ only in what is left open here.
class Walk {
 public:
  struct Failure {
    const Step* step = nullptr;
    std::string cause;
  };

  // It gives up after this much of Memory::work.
  Walk(const Description& description, std::uint64_t most_work);
  virtual ~Walk() = default;

  const Failure& failure() const { return failure_; }
  std::uint64_t work() const { return memory_.work; }

 protected:
  // A loop that is under way. The first stands for the whole input.
  struct Frame {
    const Step* loop = nullptr;
    std::uint64_t id = 0;
    std::int64_t count = 1;  // or -1, if it is not known
    std::int64_t pass = 0;
    std::size_t depth = 0;  // of `cursors_`, outside it
  };
  struct Cursor {
    const Block* block;
    std::size_t next;
  };
  // What a step has given in the earlier passes of the innermost loop.
  struct Series {
    std::uint64_t frame = 0;
    std::int64_t pass = 0;
    Value previous;
    Value latest;                                        // in `pass`, which may yet be done again
    std::unordered_map<std::string, std::int64_t> keys;  // the pass that gave each
    NumberMap beyond;  // for each number that is taken, a greater one to try; of a `unique` step, the pass
    std::vector<std::uint32_t> small;  // in its place for the low numbers of a long loop: the pass, plus one
    Forest parents;

    // The one in which a `unique` step had this key, or -1.
    std::int64_t pass_of(const Value& key) const;
  };

  bool run(const Block& block);
  bool run(const Step& step);
  // Returns false.
  virtual bool fail(const Step& step, std::string cause);
  bool out_of_work() const { return memory_.out_of_work(); }
  Series& series(const Step& step);
  // These steps have given nothing in this pass after all.
  void take_back_series(const Block& block);
  // It fails the step if there is no such value.
  std::optional<Value> number(const Step& step, const Expression& expression);
  std::optional<std::int64_t> count(const Step& step, const Expression& expression);
  std::optional<bool> truth(const Step& step);
  bool keep(const Step& step, Value&& value);

  virtual bool value(const Step& step) = 0;
  virtual bool literal(const Step& step, std::string_view text) = 0;
  virtual bool line_end(const Step& step) = 0;
  virtual bool input_end(const Step& step) = 0;
  virtual bool either(const Step& step) = 0;
  // Whether a branch's body is taken, or a loop goes on.
  virtual std::optional<bool> decide(const Step& step) = 0;
  virtual bool begin_loop(const Step& step) = 0;
  virtual bool end_loop(const Step& step) = 0;
  virtual bool pass(const Step& step);
  virtual bool is_writing() const = 0;
  // Only parse_checker() makes these steps.
  virtual bool output(const Step&) { return true; }
  virtual bool goal(const Step&) { return true; }

  const Description& description_;
  Memory memory_;
  std::vector<Frame> frames_{{nullptr, 1}};
  std::vector<Cursor> cursors_;
  Failure failure_;
  bool in_output_ = false;

 private:
  bool check(const Step& step);
  bool unique(const Step& step);
  bool forget(const Step& step);
  bool set(const Step& step);
  bool loop(const Step& step);
  bool passes(const Step& step);

  std::uint64_t frame_count_ = 1;
  std::vector<Series> series_;
};

}  // namespace gavel::spec
