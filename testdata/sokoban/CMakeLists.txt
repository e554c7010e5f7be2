gavel_package(sokoban
  VALIDATOR sokoban-validator
  REFERENCE sokoban-reference
  ACCEPTED sokoban-plain
  GENERATOR sokoban-generator
  SHRINKER sokoban-shrinker)
