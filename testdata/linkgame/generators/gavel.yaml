generators:
  - program: generators/generator.cpp
    args: [--seed, "{seed}", --size, "{size}", --profile, "{profile}"]
    min_size: 1
    max_size: 100
    profiles:
      mixed: cases of every profile
      scattered: random boards on which lines cross often
      open: few tiles and long rays
      maze: mazes that need hundreds of turns
      stairs: a corridor that needs up to 25,000 turns
      outside: paths around the outside of the board
      tight: one matching tile, with K at or just under what it needs
      values: patterns up to 2^31 - 1 that collide in narrow types
      line: one or two rows or columns
      full: every board as large as the size allows
shrinker: generators/shrinker.cpp
reference:
  program: submissions/accepted/reference.cpp
  bad_input_exit: 3
