# Filling 256 MiB takes as long as the machine's page faults do, which says nothing about the time limit.
run_time_error:
  use_for_time_limit: false
