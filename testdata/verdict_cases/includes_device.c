// CE: /dev/zero
#include "/dev/zero"
