gavel_library(runner_execute PUBLIC runner_program)
gavel_data(execute data/dmoj_check.py)
