# Filling 256 MiB takes as long as the machine's page faults do, which says nothing about the time limit.
run_time_error:
  use_for_time_limit: false

# The limit is set for compiled searches. The Python one must pass, but need not keep to half of it.
accepted:
  use_for_time_limit: false
accepted/*.cpp:
  use_for_time_limit: lower
