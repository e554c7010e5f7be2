// CE: /dev/stderr
#include "/dev/stderr"
