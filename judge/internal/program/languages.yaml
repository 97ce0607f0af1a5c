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
    -DONLINE_JUDGE=true -cp {dir}/.classes{class_path} {entry}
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
    -DONLINE_JUDGE=true -cp {dir}/.program.jar{class_path} {entry}
  memory_overhead: 128MiB
  out_of_memory: *jvmoom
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
  hello: console.log("héllo")

shell:
  name: Shell
  extensions: [.sh, .bash]
  tools:
    sh: {find: [bash, sh]}
  build: "{sh} -n ./{main}"
  run: "{sh} {flags} {dir}/{main}"
  hello: echo héllo
