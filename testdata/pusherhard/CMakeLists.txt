gavel_package(pusherhard
  VALIDATOR pusher-validator
  CHECKER pusher-checker
  VISUALIZER pusher-visualizer
  REFERENCE pusher-reference
  GENERATOR pusherhard-generator
  SHRINKER pusherhard-shrinker)
