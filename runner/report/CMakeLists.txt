gavel_library(runner_report
  SOURCES counterexample.cpp json.cpp output_file.cpp style.cpp terminal.cpp
  PUBLIC runner_judge
  PRIVATE nlohmann_json::nlohmann_json)
