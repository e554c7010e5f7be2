# The demo class, at demo/class in the build folder: mostly the built-ins' example submissions, under students' names.

function(hand_in student problem source)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    set(source ${PROJECT_SOURCE_DIR}/testdata/${problem}/submissions/${source})
  endif()
  cmake_path(GET source EXTENSION LAST_ONLY extension)
  configure_file(${source} class/${student}/${problem}${extension} COPYONLY)
endfunction()

hand_in(student-a pusher accepted/copies_the_board.cpp)
hand_in(student-a linkgame accepted/ray_bfs.cpp)
hand_in(student-a sokoban accepted/simulate.py)

hand_in(student-b pusher wrong_answer/start_touches_pile.cpp)
hand_in(student-b linkgame accepted/ray_bfs.cpp)
hand_in(student-b sokoban run_time_error/reads_past_the_edge.py)

hand_in(student-c pusher accepted/dictionary.py)
hand_in(student-c linkgame run_time_error/table_per_turn.cpp)
hand_in(student-c sokoban run_time_error/debug_leftover.cpp)

hand_in(学生甲 pusher wrong_answer/edge_push_miscounted.cpp)
hand_in(学生甲 linkgame time_limit_exceeded/search_per_tile.cpp)
hand_in(学生甲 sokoban sokoban.js)

hand_in(学生乙 pusher accepted/refuses_tall_merges.cpp)
hand_in(学生乙 linkgame unfinished.cpp)
hand_in(学生乙 sokoban wrong_answer/target_is_a_wall.cpp)

gavel_test(demo_test SOURCES demo_test.cpp LINK runner_testing DEPENDS gavel problems)
