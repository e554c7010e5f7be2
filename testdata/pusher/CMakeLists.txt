gavel_package(pusher
  VALIDATOR pusher-validator
  CHECKER pusher-checker
  REFERENCE pusher-reference
  ACCEPTED pusher-plain
  GENERATOR pusher-generator
  SHRINKER pusher-shrinker)
