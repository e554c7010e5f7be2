# The languages that gavel builds and runs. To change a key or add a row, put it in
# ~/.config/gavel/languages.yaml, or in a file named by --languages. docs/languages.md explains each key.

c:
  name: C
  extensions: [.c]
  program: gcc
  compile: ["{program}", -std=gnu17, -O2, -pipe, -pthread, -DONLINE_JUDGE, -fno-stack-clash-protection,
            -fdiagnostics-color=never, -I., -o, "{output}", "{sources}", "{link}"]
  link: &link
    # With the C library first, a program that has its own strlen fails to link statically. Otherwise that strlen would
    # silently replace the one inside printf.
    - first: [-lc]
      flags: [-lm, -static, -s, -fuse-ld=gold]
    # gold links in half the time, but not every system has it.
    - first: [-lc]
      flags: [-lm, -static, -s]
      after: [cannot find 'ld', cannot find ‘ld’, invalid linker name]
    - flags: [-lm]
      after: [ld returned, linker command failed]
    # Global arrays of more than 2 GiB.
    - flags: [-lm, -mcmodel=medium]
      after: ["relocation truncated to fit: R_X86_64", "relocation overflow", "PC-relative offset overflow"]
  run: ["{folder}/{output}"]
  readable: ["{home}/*-linux-gnu"]
  any_bytes: true
  example: "int main(void) { return 0; }"

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  program: g++
  compile: ["{program}", -std=gnu++20, -O2, -pipe, -pthread, -DONLINE_JUDGE, -fno-stack-clash-protection,
            -fdiagnostics-color=never, -fmax-errors=20, -I., -o, "{output}", "{sources}", "{link}"]
  link: *link
  precompile: {header: bits/stdc++.h, flags: [-x, c++-header]}
  run: ["{folder}/{output}"]
  readable: ["{home}/*-linux-gnu"]
  out_of_memory: ["std::bad_alloc"]
  any_bytes: true
  example: "#include <new>\nint main() {}"

python3:
  name: Python 3
  extensions: [.py, .py3]
  program: python3
  locate:
    arguments: [-I, -S, -c, "import os, sys; print(os.path.realpath(sys.executable))"]
  compile: &check_python
    - "{program}"
    - -S
    - -c
    - "import sys; sys.tracebacklimit = 0; [compile(open(f, 'rb').read(), f, 'exec') for f in sys.argv[1:]]"
    - "{sources}"
  run: ["{program}", -B, -s, "{folder}/{entry}"]
  entry: [__main__.py, main.py]
  environment: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0", OPENBLAS_NUM_THREADS: "1"}
  out_of_memory: [MemoryError]
  example: pass

# Only for older packages, whose programs name it in their first line.
python2:
  name: Python 2
  extensions: [.py2]
  shebang: python2
  program: python2
  locate:
    arguments: [-E, -S, -c, "import os, sys; print(os.path.realpath(sys.executable))"]
  compile: *check_python
  run: ["{program}", -B, -s, "{folder}/{entry}"]
  entry: [__main__.py, main.py]
  out_of_memory: [MemoryError]
  any_bytes: true
  example: pass

java:
  name: Java
  extensions: [.java]
  program: javac
  locate: {arguments: [-J-XshowSettings:properties, -J-version], after: "java.home = ", append: /bin/javac}
  version: [-version]
  compile: ["{program}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xss64m, -J-Xmx1g,
            -encoding, UTF-8, -proc:none, -nowarn, -cp, ., -d, ., "{sources}"]
  # The old generation alone is as large as the memory limit, so one array can fill that.
  run: ["{home}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -XX:MaxJavaStackTraceDepth=64,
        -Xmn32m, "-Xms{heap_mib}m", "-Xmx{heap_mib}m", "-Xss{stack_mib}m", -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true,
        -cp, "{folder}", "{entry}"]
  entry_is_class: true
  readable: ["{home}/conf", /etc/java-*, /usr/share/java]
  out_of_memory: [java.lang.OutOfMemoryError, java.lang.StackOverflowError]
  extra_heap_mib: 40
  extra_memory_mib: 128
  extra_time_s: 0.2
  example: "class Main { public static void main(String[] arguments) {} }"

rust:
  name: Rust
  extensions: [.rs]
  program: rustc
  locate: {arguments: [--print, sysroot], append: /bin/rustc}
  compile: ["{program}", --edition=2021, -O, -Cstrip=symbols, --error-format=short, --crate-name=main, -o, "{output}",
            "./{entry}"]
  run: ["{folder}/{output}"]
  entry: [main.rs]
  out_of_memory: [memory allocation of]
  example: "fn main() {}"

go:
  name: Go
  extensions: [.go]
  program: go
  locate: {arguments: [env, GOROOT], append: /bin/go}
  version: [version]
  compile: ["{program}", build, -ldflags=-s, -o, "{output}", "{sources}"]
  run: ["{folder}/{output}"]
  readable: ["{home}/src", "{home}/pkg", "{home}/pkg/include", "{home}/VERSION", "{home}/go.env"]
  environment: {GOROOT: "{home}", CGO_ENABLED: "0", GOTOOLCHAIN: local, GOTELEMETRY: "off", GO111MODULE: "off",
                GOMAXPROCS: "1", GOMEMLIMIT: "{memory_mib}MiB"}
  out_of_memory: [out of memory, goroutine stack exceeds]
  extra_memory_mib: 16
  example: "package main\nfunc main() {}"

javascript:
  name: JavaScript
  extensions: [.js, .mjs, .cjs]
  program: node
  locate: {arguments: [-p, process.execPath]}
  compile: ["{program}", --check, "./{entry}"]
  run: ["{program}", "--max-old-space-size={heap_mib}", "--stack-size={stack_kib}", "{folder}/{entry}"]
  entry: [main.js, index.js]
  readable: [/usr/share/nodejs]
  environment: {OPENSSL_CONF: /dev/null}
  out_of_memory: [out of memory, Array buffer allocation failed, Maximum call stack size exceeded]
  extra_memory_mib: 64
  example: ";"
