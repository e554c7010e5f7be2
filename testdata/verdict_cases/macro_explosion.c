// CE: the compiler
#define TWICE(x) x + x
#define A(x) TWICE(TWICE(TWICE(TWICE(TWICE(x)))))
int main(int count, char** words) { return A(A(A(A(A(count))))); }
