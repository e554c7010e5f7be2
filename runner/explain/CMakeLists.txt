gavel_library(runner_explain
  SOURCES causes.cpp cases.cpp crashes.cpp excerpt.cpp gather.cpp hints.cpp investigate.cpp likeness.cpp locate.cpp near_miss.cpp
          passage.cpp pictures.cpp places.cpp sampling.cpp undefined.cpp unset.cpp warnings.cpp whole_inputs.cpp
  PUBLIC runner_execute runner_intake runner_grading)

gavel_test(explain_test SOURCES causes_test.cpp likeness_test.cpp locate_test.cpp places_test.cpp
  LINK runner_explain runner_testing DEPENDS gavel pusher-package)
gavel_fuzzer(likeness likeness_fuzz.cpp LINK runner_base WITH likeness.cpp)
gavel_fuzzer(places places_fuzz.cpp WITH cases.cpp excerpt.cpp passage.cpp places.cpp LINK runner_base runner_spec)
