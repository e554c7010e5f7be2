gavel_library(runner_explain
  SOURCES cases.cpp excerpt.cpp gather.cpp hints.cpp locate.cpp passage.cpp pictures.cpp places.cpp whole_inputs.cpp
  PUBLIC runner_execute runner_intake)

gavel_test(locate_test SOURCES locate_test.cpp places_test.cpp LINK runner_explain runner_testing
  DEPENDS gavel linkgame-package pusher-package)
gavel_fuzzer(places places_fuzz.cpp WITH cases.cpp excerpt.cpp passage.cpp places.cpp LINK runner_base runner_spec)
