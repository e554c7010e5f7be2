gavel_library(pusher_generator
  SOURCES cuts.cpp fair_boards.cpp hard_boards.cpp profiles.cpp rewind.cpp shrinker.cpp survey.cpp
  PUBLIC generator_common pusher_solvers)
gavel_program(pusher-generator generator_main.cpp)
gavel_program(pusherhard-generator hard_generator_main.cpp)
gavel_program(pusher-shrinker shrinker_main.cpp)
gavel_program(pusherhard-shrinker hard_shrinker_main.cpp)
add_executable(pusher-fit EXCLUDE_FROM_ALL fit_main.cpp)
set_target_properties(pusher-fit PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(pusher-fit PRIVATE pusher_generator)
gavel_test(pusher_generator_test
  SOURCES hard_boards_test.cpp packages_test.cpp profiles_test.cpp shrinker_test.cpp solvers_test.cpp
  LINK pusher_generator
  DEPENDS pusher-package pusherhard-package)
