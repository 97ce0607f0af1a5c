# The built-in languages. docs/languages.md explains the keys and placeholders.
c:
  name: C
  extensions: [.c]
  headers: &headers [.h, .hh, .hpp, .hxx, .inc, .ipp, .tcc]
  tools:
    cc: {find: [gcc, clang, cc]}
  flags: -O2 -std=gnu17 -DONLINE_JUDGE -pthread
  build: "{cc} {flags} -o {dir}/.program {sources} -lm"
  run: "{dir}/.program"
  sanitize: &sanitize -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
  debug:
    without: &judgeflags -DONLINE_JUDGE -DNDEBUG -Werror -w -s -static
    flags: >-
      -DLOCAL -g -fno-omit-frame-pointer -Wall -Wextra -Wno-sign-compare -Wno-char-subscripts -Wno-unknown-pragmas
      -Wno-missing-field-initializers -Wno-unused-result -Wno-unused-parameter -Wno-unused-function -Wno-unused-const-variable
    # A frame is only a file and a line, so that the whole of a deep stack fits in what is kept of standard error.
    env: &sanitizerenv
      - >-
        ASAN_OPTIONS=detect_leaks=0 handle_abort=1 handle_sigill=1 handle_sigtrap=1 detect_stack_use_after_return=0
        allow_addr2line=1 print_legend=0 stack_trace_format="    #%n %L"
      - >-
        UBSAN_OPTIONS=print_stacktrace=1 allow_addr2line=1 stack_trace_format="    #%n %L"
    shrink_env: &quickenv
      - ASAN_OPTIONS=detect_leaks=0 detect_stack_use_after_return=0 symbolize=0 malloc_context_size=0 print_summary=0
      - UBSAN_OPTIONS=symbolize=0
  hello: |
    #include <stdio.h>
    int main(void) { puts("héllo"); return 0; }

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  headers: *headers
  tools:
    cxx: {find: [g++, clang++, c++]}
  prepare: precompiled-header
  flags: -O2 -std=gnu++20 -DONLINE_JUDGE -pthread
  build: "{cxx} {flags} -o {dir}/.program {sources}"
  run: "{dir}/.program"
  sanitize: *sanitize
  debug:
    without: *judgeflags
    # _GLIBCXX_DEBUG is empty, as in a source that defines it too. The next macro is its like in clang's library.
    flags: >-
      -DLOCAL -g -fno-omit-frame-pointer -Wall -Wextra -Wno-sign-compare -Wno-char-subscripts -Wno-unknown-pragmas
      -Wno-missing-field-initializers -Wno-unused-result -Wno-unused-parameter -Wno-unused-function -Wno-unused-const-variable
      -D_GLIBCXX_DEBUG= -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG
    env: *sanitizerenv
    shrink_env: *quickenv
  hello: |
    #include <cstdio>
    int main() { std::puts("héllo"); }

go:
  name: Go
  extensions: [.go]
  source_encoding: utf-8
  tools:
    go:
      find: [go]
      version: version
      locate: {args: env GOROOT, then: bin/go}
  prepare: go-library
  build:
    - "{gotools}/compile -p main -complete -trimpath {dir} -importcfg {importcfg} {flags} -o .program.a -pack {sources}"
    - "{gotools}/link -s -w -buildmode exe -importcfg {importcfg} -o {dir}/.program .program.a"
  project:
    file: go.mod
    build: "{go} build -trimpath -buildvcs=false -o {dir}/.program {package}"
  run: "{dir}/.program"
  env: [GOMAXPROCS=1, "GOMEMLIMIT={soft_memory}MiB", CGO_ENABLED=0, GOTOOLCHAIN=local, GOPROXY=off]
  debug:
    flags: -d=checkptr
    env: [LOCAL=1]
  hello: |
    package main
    import "fmt"
    func main() { fmt.Println("héllo") }

rust:
  name: Rust
  extensions: [.rs]
  source_encoding: utf-8
  tools:
    rustc:
      find: [rustc]
      locate: {args: --print sysroot, then: bin/rustc}
    cc: {find: [cc, gcc, clang]}
  prepare: rust-editions
  flags: -O -C strip=debuginfo
  build: "{rustc} {flags} -C linker={cc} --crate-name main --emit link,dep-info=.dependencies.d -o {dir}/.program ./{main}"
  run: "{dir}/.program"
  debug:
    flags: >-
      -C overflow-checks=on -C debug-assertions=on -C debuginfo=1 -C strip=none
      -A nonstandard_style -A dead_code -A unused_imports -A unused_macros
    env: [LOCAL=1, RUST_BACKTRACE=1]
    shrink_env: [RUST_BACKTRACE=0]
  hello: |
    fn main() { println!("héllo"); }

java:
  name: Java
  extensions: [.java]
  source_encoding: utf-8
  tools:
    javac: &javac
      find: [javac]
      version: -version
      locate: {args: -J-XshowSettings:properties -version, after: "java.home = ", then: bin/javac}
      show: [/etc/java*, /etc/crypto-policies]
  prepare: java-classes
  # The JVM ignores TMPDIR. Its working folder is the one that it can write in at every level of the sandbox.
  build: >-
    {javac} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Djava.io.tmpdir={dir}
    -encoding UTF-8 -proc:none {flags} -d {dir}/.classes {sources}
  run: >-
    {javac.bin}/java -Xmx{memory}m -Xss{stack}m -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData
    -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -Duser.name=gavel -Duser.home=. -Djava.io.tmpdir=.
    -DONLINE_JUDGE=true {run_flags} -cp {dir}/.classes{class_path} {entry}
  memory_overhead: 128MiB
  out_of_memory: &jvmoom
    - "java.lang.OutOfMemoryError: Java heap space"
    - "java.lang.OutOfMemoryError: GC overhead limit exceeded"
    - "java.lang.OutOfMemoryError: Requested array size exceeds VM limit"
    - "java.lang.OutOfMemoryError: Required array"
    - "java.lang.OutOfMemoryError: Required length exceeds implementation limit"
    - "java.lang.OutOfMemoryError: Direct buffer memory"
    - "java.lang.OutOfMemoryError: Cannot reserve"
    # The heap was too full even to print the error.
    - java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler
  debug:
    without: -DONLINE_JUDGE=true -Werror
    flags: -g -Xlint:divzero,empty,fallthrough,finally,overrides
    run_flags: -ea -DLOCAL=true
    env: [LOCAL=1]
  hello: |
    public class Hello { public static void main(String[] a) { System.out.println("héllo"); } }

kotlin:
  name: Kotlin
  extensions: [.kt]
  source_encoding: utf-8
  tools:
    kotlinc: {find: [kotlinc], version: -version, show: [/etc/kotlin*]}
    javac: *javac
  prepare: kotlin-classes
  build: >-
    {kotlinc} -J-Xmx1g -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Djava.io.tmpdir={dir}
    -nowarn -include-runtime {flags} -d {dir}/.program.jar {sources}
  run: >-
    {javac.bin}/java -Xmx{memory}m -Xss{stack}m -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData
    -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -Duser.name=gavel -Duser.home=. -Djava.io.tmpdir=.
    -DONLINE_JUDGE=true {run_flags} -cp {dir}/.program.jar{class_path} {entry}
  memory_overhead: 128MiB
  out_of_memory: *jvmoom
  debug:
    without: -DONLINE_JUDGE=true -Werror -nowarn
    # The JVM's warnings about the compiler's own options would pass for warnings about the source.
    flags: -J-XX:-PrintWarnings
    run_flags: -ea -DLOCAL=true
    env: [LOCAL=1]
  hello: |
    fun main() { println("héllo") }

python:
  name: Python 3
  extensions: [.py, .py3]
  source_encoding: utf-8-or-declared
  tools:
    python:
      find: [python3]
      locate: &python {args: [-I, -c, "import sys; print(sys.executable)"]}
  build: "{python} -I -S -m py_compile {imported}"
  run: "{python} -B {flags} {dir}/{main}"
  env: [PYTHONHASHSEED=0]
  debug: &pythondebug
    without: -O -OO
    # A program that reads open(0) never closes it, and the build has shown the warnings on syntax.
    flags: -X dev -X faulthandler -W ignore::ResourceWarning -W ignore::SyntaxWarning
    env: [LOCAL=1]
  hello: print("héllo")

pypy:
  name: PyPy
  extensions: [.py, .py3]
  source_encoding: utf-8-or-declared
  tools:
    pypy: {find: [pypy3], locate: *python}
  build: "{pypy} -I -S -m py_compile {imported}"
  run: "{pypy} -B {flags} {dir}/{main}"
  env: [PYTHONHASHSEED=0, PYPY_GC_NURSERY=4MB]
  memory_overhead: 64MiB
  debug: *pythondebug
  hello: print("héllo")

javascript:
  name: JavaScript
  extensions: [.js, .mjs, .cjs]
  source_encoding: utf-8
  tools:
    node:
      find: [node, nodejs]
      locate: {args: -p process.execPath}
      # Node does not start if this file exists and cannot be read.
      show: [/etc/ssl/openssl.cnf, /etc/pki/tls/openssl.cnf, /etc/crypto-policies]
  prepare: node-modules
  build: "{node} --check ./{main}"
  run: "{node} --max-old-space-size={memory} --stack-size={stack_kib} {flags} {dir}/{main}"
  memory_overhead: 64MiB
  out_of_memory: [JavaScript heap out of memory, JS heap out of memory]
  debug:
    flags: --trace-warnings
    env: [LOCAL=1]
  hello: console.log("héllo")

shell:
  name: Shell
  extensions: [.sh, .bash]
  tools:
    sh: {find: [bash, sh]}
  build: "{sh} -n ./{main}"
  run: "{sh} {flags} {dir}/{main}"
  hello: echo héllo
