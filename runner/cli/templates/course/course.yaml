# Grade with: gavel grade THIS-FILE. Paths are relative to this file, and flags override it.

# Found here: {{seen}}. This may also be a list, or one for each problem.
submissions: {{submissions}}

# Moodle's grading worksheet, Canvas's gradebook export, or a table of names and ids. Absent students get a 0.
{{roster}}
{{columns}}
# For files that gavel does not recognise, and for groups that the roster does not list:
# names: "{id} - {name} - {time} - {file}"
# teams: {Team Red: [{{id}}]}

# Local time, unless it has an offset. {{times}}
# deadline: 2026-03-01 23:59
# late:
#   penalty: 10%       # of the marks earned; or a number of points
#   per: day           # for each day begun
#   grace: 15 minutes
#   cap: 50%
#   extensions:
#     - {id: {{id}}, days: 2}

# In a plain folder of tests, letter case counts, and so does spacing if the answers are indented or aligned.
# compare: tokens      # neither counts

# A problem also takes the options of gavel grade, such as time_limit: 2 or compare: numbers, and
# points and visibility for its tests: tests: {"sample*": {points: 0}, "1": {visible: true}}
problems:
{{problems}}
# attempt: best        # the default is the latest
# rounding: 0.5

# overrides:
#   - {id: {{id}}, problem: {{problem}}, score: 5, comment: only a bracket is missing}

reports:
  {{gradebook}}
  html: report.html
  feedback: pages
  {{moodle}}
  # scoreboard: scoreboard.html
  # sources: sources   # for JPlag or Dolos
