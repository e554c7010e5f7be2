gavel_package(pusher
  VALIDATOR pusher-validator
  CHECKER pusher-checker
  VISUALIZER pusher-visualizer
  REFERENCE pusher-reference
  ACCEPTED pusher-plain
  GENERATOR pusher-generator
  SHRINKER pusher-shrinker)
