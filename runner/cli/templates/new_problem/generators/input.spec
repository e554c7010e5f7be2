# One line for each line of the input. It validates, generates and shrinks the tests.
n: 1..2e5
a[n]: -1e9..1e9

# If several answers are right, describe them, and this file is the checker too.
# This block asks for the positions of as many elements as can be, whose sum is not negative.
# output:
#   k: 0..n
#   maximal k
#   p[k]: 1..n distinct
#   require sum(a[p]) >= 0
