gavel_library(runner_explain
  SOURCES crashes.cpp excerpt.cpp gather.cpp hints.cpp investigate.cpp likeness.cpp near_miss.cpp pictures.cpp
          sampling.cpp undefined.cpp unset.cpp warnings.cpp
  PUBLIC runner_execute runner_intake)

gavel_test(explain_test SOURCES causes_test.cpp likeness_test.cpp LINK runner_explain runner_testing DEPENDS gavel)
gavel_fuzzer(likeness likeness_fuzz.cpp LINK runner_explain)
