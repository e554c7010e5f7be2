gavel_library(pusher_checker
  SOURCES drawing.cpp feedback.cpp input.cpp judge.cpp level.cpp picture.cpp svg.cpp timeline.cpp
  PUBLIC checker_common)
gavel_program(pusher-checker checker_main.cpp)
gavel_program(pusher-validator validator_main.cpp)
gavel_program(pusher-visualizer visualizer_main.cpp)

if(BUILD_TESTING)
  find_package(pugixml REQUIRED)
endif()
gavel_test(pusher_checker_test
  SOURCES feedback_test.cpp input_test.cpp judge_test.cpp picture_test.cpp programs_test.cpp
  LINK pusher_checker pugixml::pugixml
  DEPENDS pusher-checker pusher-visualizer)

gavel_fuzzer(pusher-input input_fuzz.cpp LINK pusher_checker)
if(BUILD_TESTING)
  gavel_fuzzer(pusher-answer judge_fuzz.cpp LINK pusher_checker pugixml::pugixml)
endif()
