generators:
  - program: generators/generator.cpp
    args: [--seed, "{seed}", --size, "{size}", --profile, "{profile}"]
    min_size: 1
    max_size: 100
    profiles:
      scattered: played backwards at random, so most piles are single blocks
      stacked: nine undos in ten take back a whole neighbouring pile, if there is one
      merged: stacked, and from size 20 the planted answer merges past 26
      overflow: small search trees in which every solution merges past 26
shrinker: generators/shrinker.cpp
reference:
  program: submissions/accepted/reference.cpp
  no_answer_exit: 10
  bad_input_exit: 3
checker:
  needs_answer: false
  bad_input_exit: 3
