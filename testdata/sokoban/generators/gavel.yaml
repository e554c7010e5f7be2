generators:
  - program: generators/generator.cpp
    args: [--seed, "{seed}", --size, "{size}", --profile, "{profile}"]
    min_size: 1
    max_size: 100
    profiles:
      mixed: one of the other profiles, chosen by the seed
      walls: many walls to walk and push against
      open: no walls, so only the border blocks
      border: the target on the border, and the box pushed against it
      corner: the target in a corner
      line: one row or one column
      overshoot: keys that go on after the win
      crossing: the player walks across the target first
      long: plays of the greatest length, most decided by the last key
      random: unguided keys, on boards that may have no win
shrinker: generators/shrinker.cpp
reference:
  program: submissions/accepted/reference.cpp
  bad_input_exit: 3
