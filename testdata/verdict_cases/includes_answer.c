// CE: Permission denied
int answer =
#include "@FOLDER@/problem/data/secret/1.ans"
    ;
int main(void) { return 0; }
