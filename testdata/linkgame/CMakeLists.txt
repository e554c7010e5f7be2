gavel_package(linkgame
  VALIDATOR linkgame-validator
  REFERENCE linkgame-reference
  ACCEPTED linkgame-plain
  GENERATOR linkgame-generator
  SHRINKER linkgame-shrinker)
