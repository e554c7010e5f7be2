find_package(pugixml REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

gavel_library(runner_report
  SOURCES comments.cpp counterexample.cpp course_view.cpp csv.cpp earlier.cpp entry_view.cpp evidence_view.cpp
          feedback.cpp file_names.cpp filters.cpp gradescope.cpp html.cpp json.cpp junit.cpp leftovers_view.cpp output_file.cpp
          problem_view.cpp score_text.cpp source_tree.cpp source_view.cpp standings.cpp style.cpp template.cpp terminal.cpp
          terminal_course.cpp watched_stream.cpp
  PUBLIC runner_results
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::utf8proc pugixml::pugixml)
target_include_directories(runner_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})

foreach(file head.html overview.html entry.html stowed.html feedback.html foot.html files.html inputs.html loss.html
             page.css overview.css entry.css print.css entry.js dialog.js overview.js
             course.html scoreboard.html evidence.html evidence.css evidence.js)
  configure_file(page/${file} ${GAVEL_DATA_DIR}/report/${file} COPYONLY)
endforeach()

gavel_test(report_test SOURCES reports_test.cpp grading_test.cpp pages_test.cpp
  LINK runner_report runner_testing pugixml::pugixml DEPENDS gavel pusher-package)
