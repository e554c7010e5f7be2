// CE: undefined reference to
int mian(void) { return 0; }
