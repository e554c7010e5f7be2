generators:
  - program: generators/generator.cpp
    args: [--seed, "{seed}", --size, "{size}", --profile, "{profile}"]
    min_size: 1
    max_size: 100
    profiles:
      mixed: cases of all the other kinds, often several in a file
      loose: one board of scattered piles
      crowded: piles side by side, which block many moves
      edge-up: a pile must be pushed off the top
      edge-down: a pile must be pushed off the bottom
      edge-left: a pile must be pushed off the left side
      edge-right: a pile must be pushed off the right side
      border: a forced push at or onto the border, or walk from edge to edge
      start: the start must be on one border, or in one corner
      merge: two piles must be merged
      tall: a pile of 26, given or made by a forced merge
      tower: a tall pile is worn down block by block
      line: one row or one column
      long: even the shortest answer is long
      many: up to 400 small cases
shrinker: generators/shrinker.cpp
reference:
  program: submissions/accepted/reference.cpp
  no_answer_exit: 10
  bad_input_exit: 3
checker:
  needs_answer: false
  bad_input_exit: 3
