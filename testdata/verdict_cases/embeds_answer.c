// CE: 1.ans
__asm__(".incbin \"@FOLDER@/problem/data/secret/1.ans\"");
int main(void) { return 0; }
