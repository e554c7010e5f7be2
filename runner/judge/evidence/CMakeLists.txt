gavel_library(runner_evidence PUBLIC runner_execute)

gavel_test(evidence_unit_test SOURCES likeness_test.cpp places_test.cpp LINK runner_evidence)
gavel_test(evidence_test SOURCES locate_test.cpp LINK runner_testing DEPENDS gavel pusher-package)
gavel_fuzzer(likeness likeness_fuzz.cpp LINK runner_evidence)
gavel_fuzzer(places places_fuzz.cpp LINK runner_evidence)
