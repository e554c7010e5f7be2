// CE: larger than 256 MiB
char table[300 << 20] = {1};
int main(int count, char** words) { return table[count]; }
