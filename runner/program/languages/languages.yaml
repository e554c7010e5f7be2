# The languages that gavel builds and runs. To change a key or add a row, put it in
# ~/.config/gavel/languages.yaml, or in a file named by --languages. docs/languages.md explains the usual keys.
# These are the others.
#
# locate           How to ask a shim for the real program. gavel runs it with `arguments`, takes the path that follows
#                  the text `after`, and adds `append`. The same two keys under `runtime` find {runtime}.
# link             Ways to link, in order. Each has `flags` for {link}, and `first` flags that precede the sources. A later
#                  way is tried if the compiler printed one of its `after` texts, and the program that it `needs` exists.
# precompile       The `flags` that precompile a header, and the name of a `header` that is known to be large.
# warm_up          Commands that compile the standard library into the folder .warm. The first runs once, and the next
#                  runs only if a build runs out of time.
# class_archive    Commands that make a JVM's class-data archive as {output}, from {entry}. [] turns this off.
# compile_server   The command that keeps Java's compiler running. gavel does without it if your table changes `java`.
# starts_warm      Whether stress and harden may fork runs. This works only for CPython.
#
# `variants` are other ways to build and run a program, which gavel uses to find causes. A variant's `flags`,
# `environment` and `readable` are added to the language's, and its `link` and `run` replace the language's. It may name
# a file that it `adds` to the sources, and a program that it `needs`, which its `run` gets as {needs}. Its
# `optional_flags` are left out if the C or C++ compiler does not know them.
#
# sanitize         Reports as ASan and UBSan do.
# thorough         Is added to that for a crash that nothing else explains, and under --sanitize.
# screening        Goes on after an overflow under `sanitize`, and prints the compiler's suggested corrections.
# unoptimised      Turns optimisation off.
# zero, pattern    Fill unset memory with zeros or with something else, and turn on the compiler's warnings.
# valgrind         Runs the program under Valgrind.
# sample, lines    Print samples of the stack, or the lines that were reached, as the programs in share/gavel/language do.
# trace            Gives the file and line of a crash, if the usual build does not.
#
# Each row under `frameworks` is a unit-test framework, with these keys.
#
# sign             A regular expression. The first framework whose sign appears in a suite runs that suite.
# needs, package   Patterns of which one must match a file, and the package to name if none does.
# own_jar          A jar in the problem's lib/ that serves instead.
# ignores          A regular expression for the students' files to leave out.
# adds             gavel's own source files to add. The first one starts the run.
# flags, link, run_flags, class_path
#                  Additions to the language's commands.
# outline_flags    More flags for the build that lists the cases without a solution.
# list, run, select
#                  The arguments that list the cases, run them, and choose one. {report} is the XML file to write, and
#                  {case} is the case's id.
# escapes          true if punctuation in {case} needs backslashes.
# extra_time_s     The time that the framework takes to start.
# report           XPath expressions for the `cases` in the XML file, and for each one's `id`, `name`, `is_off`, `passed`,
#                  `error` and `failure`.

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
      flags: [-lm, -static, -s, -fuse-ld=gold, -fno-use-linker-plugin]
      needs: ld.gold
    # gold links in half the time, but not every system has it.
    - first: [-lc]
      flags: [-lm, -static, -s]
      after: [cannot find 'ld', cannot find ‘ld’, invalid linker name, linker-plugin]
    - flags: [-lm]
      after: [ld returned, linker command failed]
    # Global arrays of more than 2 GiB.
    - flags: [-lm, -mcmodel=medium]
      after: ["relocation truncated to fit: R_X86_64", "relocation overflow", "PC-relative offset overflow"]
  run: ["{folder}/{output}"]
  readable: ["{home}/*-linux-gnu"]
  libraries: &c_libraries [/usr/local/include, /usr/local/lib/lib*.a]
  example: "int main(void) { return 0; }"
  variants: &c_variants
    # The checks that are turned off object to much that does no harm, and would hide what does.
    sanitize:
      flags: [-O1, -gdwarf-4, -g1, -fno-omit-frame-pointer, "-fsanitize=address,undefined,float-cast-overflow",
              "-fno-sanitize=vla-bound,shift-base,nonnull-attribute,alignment,vptr", -fno-sanitize-recover=all,
              -D_GLIBCXX_ASSERTIONS, -D_GLIBCXX_SANITIZE_VECTOR]
      link: [-lm, -no-pie]
      environment:
        ASAN_OPTIONS: "symbolize=0:detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0:\
          detect_odr_violation=0:quarantine_size_mb=16:malloc_fill_byte=0:print_legend=0:stack_trace_format='#%n %p'"
        UBSAN_OPTIONS: "symbolize=0:print_stacktrace=1:stack_trace_format='#%n %p'"
      readable: &own_maps [/proc/self/maps, /proc/self/environ, /proc/self/cmdline, /proc/self/auxv]
    thorough: {flags: [-O0, -D_GLIBCXX_DEBUG]}
    screening: {flags: ["-fsanitize-recover=signed-integer-overflow,shift,float-cast-overflow", -fdiagnostics-parseable-fixits]}
    unoptimised: {flags: [-O0]}
    zero:
      flags: [-Wuninitialized, -Wformat, -Wreturn-type]
      optional_flags: [-ftrivial-auto-var-init=zero]
      environment: {GLIBC_TUNABLES: "glibc.malloc.tcache_count=0:glibc.malloc.perturb=255"}
    pattern:
      flags: [-Wuninitialized, -Wformat, -Wreturn-type]
      optional_flags: [-ftrivial-auto-var-init=pattern]
      environment: {GLIBC_TUNABLES: "glibc.malloc.tcache_count=0:glibc.malloc.perturb=1"}
    valgrind:
      needs: valgrind
      flags: [-O0, -gdwarf-4, -g1]
      link: [-lm]
      run: ["{needs}", -q, --vgdb=no, --exit-on-first-error=yes, --error-exitcode=1, --read-inline-info=no,
            --main-stacksize=268435456, "{folder}/{output}"]
      readable: *own_maps
    sample: {flags: [-gdwarf-4, -g1], link: [-lm, -no-pie], adds: gavel_sampler.c}
    lines:
      needs: objdump
      flags: [-O0, -gdwarf-4, -g1, -fsanitize-coverage=trace-pc]
      link: [-lm, -no-pie]
      adds: gavel_lines.c

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  program: g++
  compile: ["{program}", -std=gnu++20, -O2, -pipe, -pthread, -DONLINE_JUDGE, -fno-stack-clash-protection,
            -fdiagnostics-color=never, -fmax-errors=20, -I., -o, "{output}", "{sources}", "{link}"]
  link: *link
  older_standards: [gnu++17, gnu++14]
  precompile: {header: bits/stdc++.h, flags: [-x, c++-header]}
  run: ["{folder}/{output}"]
  readable: ["{home}/*-linux-gnu"]
  libraries: *c_libraries
  out_of_memory: ["std::bad_alloc"]
  example: "#include <new>\nint main() {}"
  variants: *c_variants
  frameworks:
    googletest:
      sign: <g(test|mock)/
      package: libgmock-dev
      needs: [/usr/include/gmock/gmock.h, /usr/local/include/gmock/gmock.h]
      ignores: g(test|mock)[\w-]*\.h
      flags: [-Iinclude, -Isrc]
      outline_flags: &outline_flags [-O0, -w, -no-pie, "-Wl,--unresolved-symbols=ignore-all"]
      link: [-lgmock_main, -lgmock, -lgtest]
      list: [--gtest_list_tests, "--gtest_output=xml:{report}"]
      run: ["--gtest_output=xml:{report}", --gtest_brief=1]
      select: ["--gtest_filter={case}"]
      report:
        cases: //testcase
        id: &gtest_name concat(../@name, '.', @name)
        name: *gtest_name
        is_off: contains(concat('/', ../@name, '/', @name), '/DISABLED_')
        passed: "@result = 'completed' and not(failure)"
        error: substring-after(failure[contains(@message, 'C++ exception')]/@message, 'unknown file')
        failure: [failure/@message, "@result[. = 'skipped']"]
    catch2:
      sign: <catch2/catch\.hpp>
      package: catch2 (version 2, as in Debian 12)
      needs: [/usr/lib/libCatch2WithMain.a, /usr/local/lib/libCatch2WithMain.a]
      ignores: catch\.hpp
      flags: [-Iinclude, -Isrc]
      outline_flags: *outline_flags
      link: [-lCatch2WithMain]
      list: &catch_report [--order, decl, --reporter, xml, --out, "{report}"]
      run: *catch_report
      select: ["{case}"]
      escapes: true
      report: &catch_xml
        cases: //TestCase[OverallResult]
        id: "@name"
        passed: OverallResult/@success = 'true' and not(.//Skip)
        error: .//Exception
        failure: [.//Failure, .//Skip, "concat(.//Expression/@type, '(', normalize-space(.//Original),
                  ') with expansion: ', normalize-space(.//Expanded))"]
    catch2-v3:
      sign: <catch2/catch_\w+\.hpp>
      package: libcatch2-dev (version 3, as in Debian 13)
      needs: [/usr/include/catch2/catch_all.hpp, /usr/local/include/catch2/catch_all.hpp]
      ignores: catch_amalgamated\.[ch]pp
      flags: [-Iinclude, -Isrc]
      outline_flags: *outline_flags
      link: [-lCatch2Main, -lCatch2]
      list: *catch_report
      run: *catch_report
      select: ["{case}"]
      escapes: true
      report: *catch_xml

python3:
  name: Python 3
  extensions: [.py, .py3]
  program: python3
  # A venv is known by the path that its interpreter is run by.
  locate: &locate_python
    arguments:
      - -I
      - -S
      - -c
      - |
        import os, sys
        real = os.path.realpath(getattr(sys, '_base_executable', sys.executable))
        in_venv = os.path.isfile(os.path.dirname(sys.executable) + '/../pyvenv.cfg')
        print(real + '\nruntime: ' + (sys.executable if in_venv else real))
    runtime: {after: "runtime: "}
  compile: &check_python
    - "{program}"
    - -S
    - -c
    - "import sys; sys.tracebacklimit = 0; [compile(open(f, 'rb').read(), f, 'exec') for f in sys.argv[1:]]"
    - "{sources}"
  run: ["{runtime}", -B, -s, "{folder}/{entry}"]
  starts_warm: true
  entry: [__main__.py, main.py]
  environment: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0", OPENBLAS_NUM_THREADS: "1"}
  libraries: &python_libraries
    - "{runtime_home}/pyvenv.cfg"
    - "{runtime_home}/lib/py*/site-packages"
    - "{home}/lib/py*/site-packages"
    - /usr/local/lib/py*/*-packages
  out_of_memory: [MemoryError]
  example: pass
  variants: &python_variants
    sample:
      adds: gavel_sampler.py
      run: ["{runtime}", -B, -s, "{folder}/gavel_sampler.py", "{memory_mib}", "{folder}/{entry}"]
      readable: [/proc/self/io]
    lines:
      adds: gavel_lines.py
      run: ["{runtime}", -B, -s, "{folder}/gavel_lines.py", "{folder}/{entry}"]
  frameworks: &python_frameworks
    pytest:
      sign: (?m)^\s*(import|from) pytest\b|^def test
      package: python3-pytest
      needs: ["{runtime_home}/lib/py*/site-packages/pytest", /usr/local/lib/py*/*-packages/pytest,
              /usr/lib/python3/dist-packages/pytest]
      ignores: &python_settings conftest\.py|\.?pytest\.ini|tox\.ini|setup\.cfg|pyproject\.toml
      adds: [gavel_pytest.py, gavel_suite.py, gavel_harness.py]
      list: [list]
      extra_time_s: 1
    unittest:
      sign: \bTestCase\b
      ignores: *python_settings
      adds: [gavel_unittest.py, gavel_suite.py, gavel_harness.py]
      list: [list]
      extra_time_s: 0.2
    calls:
      adds: [gavel_calls.py, gavel_suite.py, gavel_harness.py]

pypy3:
  name: PyPy 3
  dialect_of: python3
  extensions: [.pypy]
  shebang: pypy
  program: pypy3
  locate: *locate_python
  compile: *check_python
  run: ["{runtime}", -B, -s, "{folder}/{entry}"]
  entry: [__main__.py, main.py]
  # Left alone, the collector sizes its nursery by the processor's cache, and lets garbage grow without regard to a limit.
  environment: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0", PYPY_GC_NURSERY: 4MB,
                PYPY_GC_MIN: 16MB, PYPY_GC_MAX_DELTA: 32MB}
  libraries: *python_libraries
  out_of_memory: [MemoryError]
  extra_memory_mib: 128
  extra_time_s: 0.2
  example: pass
  variants: *python_variants
  frameworks: *python_frameworks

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
  example: pass

java:
  name: Java
  extensions: [.java]
  program: javac
  locate: {arguments: [-J-XshowSettings:properties, -J-version], after: "java.home = ", append: /bin/javac}
  version: [-version]
  compile: ["{program}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xss64m, -J-Xmx1g,
            -J-XX:+IgnoreUnrecognizedVMOptions, -J-Xlog:disable, -J-XX:-VerifySharedSpaces,
            -J-XX:+UnlockDiagnosticVMOptions, -J-XX:ArchiveRelocationMode=0, "-J-XX:SharedArchiveFile={archive}",
            -encoding, UTF-8, -proc:none, -nowarn, -cp, ., -d, ., "{sources}"]
  # Its stack and heap are far smaller than those of `compile`, so what fits here fits there.
  compile_server: ["{home}/bin/java", -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xss2m, -Xmn16m, -Xms48m,
                   -Xmx256m, -XX:+IgnoreUnrecognizedVMOptions, -Xlog:disable, -XX:-VerifySharedSpaces,
                   -XX:+UnlockDiagnosticVMOptions, -XX:ArchiveRelocationMode=0, "-XX:SharedArchiveFile={archive}", "{entry}"]
  class_archive:
    - ["{home}/bin/java", -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xmx256m, -Dfile.encoding=UTF-8,
       -XX:DumpLoadedClassList=classes.txt, "{entry}"]
    - ["{home}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -Xmx256m, -Xshare:dump, -XX:SharedClassListFile=classes.txt,
       "-XX:SharedArchiveFile={output}"]
  # gavel has checked the archive, and mapping it where it was made saves 15 ms.
  # The old generation alone is as large as the memory limit, so one array can fill that.
  run: ["{home}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -XX:MaxJavaStackTraceDepth=64,
        -Xmn32m, "-Xms{heap_mib}m", "-Xmx{heap_mib}m", "-Xss{stack_mib}m", -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true,
        -XX:+IgnoreUnrecognizedVMOptions, -Xlog:disable, -XX:-VerifySharedSpaces, -XX:+UnlockDiagnosticVMOptions,
        -XX:ArchiveRelocationMode=0, "-XX:SharedArchiveFile={archive}", -cp, "{folder}:.", "{entry}"]
  entry_is_class: true
  readable: ["{home}/conf", /etc/java-*, /usr/share/java]
  out_of_memory: [java.lang.OutOfMemoryError, java.lang.StackOverflowError]
  extra_heap_mib: 40
  extra_memory_mib: 128
  extra_time_s: 0.2
  example: "class Main { public static void main(String[] arguments) {} }"
  variants:
    sample:
      adds: GavelSampler.java
      run: ["{home}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -XX:+UseCountedLoopSafepoints,
            -Xmn32m, "-Xms{heap_mib}m", "-Xmx{heap_mib}m", "-Xss{stack_mib}m", -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true,
            -XX:+IgnoreUnrecognizedVMOptions, -Xlog:disable, -XX:-VerifySharedSpaces, -XX:+UnlockDiagnosticVMOptions,
            -XX:ArchiveRelocationMode=0, "-XX:SharedArchiveFile={archive}", -cp, "{folder}", GavelSampler, "{entry}"]
  frameworks:
    junit5:
      sign: org\.junit\.jupiter
      package: junit5
      needs: [/usr/share/java/junit-platform-console-standalone.jar]
      own_jar: junit-platform-console-standalone*.jar
      ignores: &java_settings junit-platform\.properties|org\.junit\..*
      adds: [GavelJUnit5.java, GavelSuite.java]
      run_flags: &junit_flags [-ea, -Djava.io.tmpdir=.]
      class_path: &java_libraries [/usr/share/java/assertj-core.jar, /usr/share/java/hamcrest.jar, src/test/resources]
      list: [list]
      extra_time_s: 2
    junit4:
      sign: org\.junit\.|junit\.framework
      package: junit4
      needs: [/usr/share/java/junit4.jar]
      own_jar: junit-4*.jar
      ignores: *java_settings
      adds: [GavelJUnit4.java, GavelSuite.java]
      run_flags: *junit_flags
      class_path: *java_libraries
      list: [list]
      extra_time_s: 1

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
  compile: ["{program}", build, -buildmode=exe, -ldflags=-s, -o, "{output}", "{sources}"]
  # From Go 1.20, the standard library comes as source.
  warm_up:
    - ["{program}", list, -e, -export, -deps, bufio, bytes, cmp, container/heap, container/list, errors, fmt, io,
       io/ioutil, log, maps, math, math/big, math/bits, math/rand, os, regexp, runtime/debug, slices, sort, strconv,
       strings, sync, time, unicode]
    - ["{program}", list, -e, -export, std]
  run: ["{folder}/{output}"]
  readable: ["{home}/src", "{home}/pkg", "{home}/pkg/include", "{home}/VERSION", "{home}/go.env"]
  environment: {GOROOT: "{home}", CGO_ENABLED: "0", GOTOOLCHAIN: local, GOTELEMETRY: "off", GO111MODULE: auto,
                GOPROXY: "off", GOCACHE: "{folder}/.warm", GOMAXPROCS: "1", GOMEMLIMIT: "{memory_mib}MiB"}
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
  readable: [/usr/share/nodejs, /proc/self/stat]
  environment: {OPENSSL_CONF: /dev/null}
  out_of_memory: [out of memory, Array buffer allocation failed, Maximum call stack size exceeded]
  extra_memory_mib: 64
  example: ";"

pascal:
  name: Pascal
  extensions: [.pas, .pp, .dpr, .lpr]
  program: fpc
  version: [-iV]
  compile: ["{program}", -O2, -Sgic, -XS, -l-, -v0e, -dONLINE_JUDGE, "-o{output}", "./{entry}"]
  run: ["{folder}/{output}"]
  entry: [main.pas]
  readable: [/etc/fpc.cfg, "{home}/etc/fpc.cfg"]
  out_of_memory: [Runtime error 203, EOutOfMemory]
  example: "begin end."
  variants: {trace: {flags: [-O-, -gl], readable: [/proc/self/maps]}}

kotlin:
  name: Kotlin
  extensions: [.kt]
  program: kotlinc
  locate:
    arguments: [-J-XshowSettings:properties, -J--dry-run]
    after: "java.class.path = "
    append: /../../bin/kotlinc
    runtime: {after: "java.home = ", append: /bin/java}
  version: [-J-XX:TieredStopAtLevel=1, -J-XX:-PrintWarnings, -version]
  compile: ["{program}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-XX:-PrintWarnings,
            -J-Xss64m, -J-Xmx1g, -nowarn, -d, main.jar, "{sources}"]
  run: ["{runtime}", -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -XX:MaxJavaStackTraceDepth=64,
        -Xmn32m, "-Xms{heap_mib}m", "-Xmx{heap_mib}m", "-Xss{stack_mib}m", -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true,
        "-Xbootclasspath/a:{home}/lib/kotlin-stdlib.jar", -jar, "{folder}/main.jar"]
  environment: {JAVACMD: "{runtime}", JAVA_HOME: "{runtime_home}"}
  readable: ["{home}/build.txt", "{runtime_home}/conf", "{runtime_home}/release", /etc/java-*, /usr/share/java]
  out_of_memory: [java.lang.OutOfMemoryError, java.lang.StackOverflowError]
  extra_heap_mib: 40
  extra_memory_mib: 128
  extra_time_s: 0.3
  example: "fun main() {}"

csharp:
  name: C#
  extensions: [.cs]
  program: mono
  compile: ["{program}", "{home}/lib/mono/4.5/mcs.exe", -optimize+, -langversion:latest, -unsafe, -codepage:utf8, "-warn:0",
            -define:ONLINE_JUDGE, -r:System.Numerics, "-out:main.exe", "{sources}"]
  run: ["{program}", "{folder}/main.exe"]
  environment: {MONO_DISABLE_SHARED_AREA: "1", MONO_CRASH_NOFILE: "1"}
  readable: [/etc/mono, "{home}/etc/mono", /proc/self/maps]
  out_of_memory: [OutOfMemoryException, StackOverflowException]
  extra_memory_mib: 64
  extra_time_s: 0.1
  example: "class Program { static void Main() {} }"
  variants: {trace: {flags: [-debug, -optimize-], run: ["{program}", --debug, "{folder}/main.exe"]}}
