#pragma once

#include <array>

// For tests: descriptions that together use all of both languages.
namespace gavel::spec {

inline constexpr std::array kExampleSpecs{
    "t: 1..1e4\nrepeat t:\n  n: 1..2e5, k: 0..n\n  a[n]: -1e9..1e9\nrequire sum(n) <= 2e5\n",
    "n: 2..5e5, m: 1..5e5, s: 0..n-1, t: 0..n-1\nrequire s != t\ngraph n m directed simple from 0, c: 0..1e9\n"
    "tree n, w: 1..1e9\np[i in 1..n-1]: 0..i-1\norder: permutation n\nb[n]: 1..1e18 distinct sorted\n"
    "x: real -100..100 digits 2, word: string 1..79 of \"a-z\"\ngrid n m of \"04\" once \"123\"\n"
    "repeat m:\n  either:\n    \"add\", v: 1..n, x: 1..100\n    \"ask\", u: 1..n-1, v: u+1..n\n",
    "repeat 1..100 until \"0 0\": a, b: 0..9",
    "repeat until end: a: -10^100..10^100, s: pattern \"[A-Z][a-z]{0,9}\"",
    "n: 1..1e5, m: 0..2e5; graph n m simple connected; require u < v",
    "n: 1..1e5, m: 0..2e5; graph n m directed acyclic",
    "n: 1..300, m: 1..300; a[n][m]: 0..99 where a % 3 == 1; require n * m <= 1e4",
    "n: 1..1e3; repeat n: { x, y: -30..30; require distinct(x, y) }; \"\"; p: 2..1e9 where prime(p)",
    "n: 1..50; s[n]: string 1..1e3 of \"ab\" distinct; require sum(len(s)) <= 2e3; b[0..9]: 1..5 descending",
    "q: 1..99; repeat q: { op: 0..1; if op == 0: { l: 1..9, r: l..9 }; else: { \"up\" | \"down\" } }",
    "q: 1..99; let size = 0; repeat q: { k: 0..3, repeat k: { x: -size..9 }; let size = size + k }",
    "n: 2..40; let m = n * (n - 1) / 2; a[m]: 1..9; require a[1] < a[m] or m == 1, max(a) >= 2",
    "h, w: 1..500; g: grid h w of \".#\"; q: 1..99; repeat q: { r: 1..h, c: 1..w; require g[r][c] == \".\" }",
    "n: 2..1e5; s: string n of \"()[]\" balanced; t: string 1..99 of \"<>\" balanced; p[i in 2..n]: 1..n acyclic",
    "n: 2..99; g: tree n, w: 1..9; x, y: 1..n; require edge(g, x, y); z: w[g[x][y]]; output: k: 0..n; same k"};

inline constexpr std::array kExampleChecktestdata{
    "INT(1, 1000, n) NEWLINE REPI(i, n, SPACE) INT(-5, 100000, a[i]) END NEWLINE ASSERT(UNIQUE(a)) EOF",
    "SET(sum = 0) INT(1, 50, t) NEWLINE REP(t) INT(1, 100, n) NEWLINE SET(sum = sum + n)\n"
    "REP(n) FLOATP(0, 1.5, 1, 3, x, FIXED) SPACE REGEX(\"(ab|c)+\", s) NEWLINE END END ASSERT(sum <= 200)",
    "WHILE(!ISEOF) IF(MATCH(\"+\")) STRING(\"+ \") INT(1, 9) ELSE STRING(\"-\") END NEWLINE END"};

}  // namespace gavel::spec
