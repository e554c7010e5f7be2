# One line for each line of the input. It validates, generates and shrinks the tests.
n: 1..2e5
a[n]: -1e9..1e9

# For partial points, list subtasks. A test counts in every subtask whose bounds it fits.
# subtask 1 (30 points): n <= 10
# subtask 2 (30 points): n <= 1000
# subtask 3 (40 points)

# If several answers are right, describe them, and this file is the checker too.
# This block asks for the positions of as many elements as can be, whose sum is not negative.
# output:
#   k: 0..n
#   maximal k
#   p[k]: 1..n distinct
#   require sum(a[p]) >= 0
