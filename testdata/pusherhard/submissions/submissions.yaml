accepted:
  score: 100
time_limit_exceeded/plain_search.cpp:
  score: 20
wrong_answer/narrow_beam.cpp:
  score: 20
wrong_answer/refuses_tall_merges.cpp:
  score: 0
