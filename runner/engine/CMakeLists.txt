gavel_library(runner_engine
  SOURCES pending_tests.cpp assignment.cpp build.cpp check.cpp course.cpp describe.cpp destination.cpp doctor.cpp drafts.cpp engine.cpp export.cpp gen.cpp grade.cpp grade_request.cpp grading_overrides.cpp harden.cpp init.cpp new_problem.cpp option.cpp prepare.cpp problem_request.cpp problem_settings.cpp reports.cpp rivals.cpp setting_value.cpp solve.cpp stress.cpp submissions.cpp summary.cpp user_input.cpp verify.cpp worker.cpp
  PUBLIC runner_report nlohmann_json::nlohmann_json runner_cluster runner_course runner_export runner_harden runner_search runner_verify)

gavel_test(engine_test SOURCES engine_test.cpp library_test.cpp LINK runner_engine runner_testing DEPENDS gavel)
