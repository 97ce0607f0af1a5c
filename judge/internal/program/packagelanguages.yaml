# Languages that no extension chooses. The keys are those of languages.yaml.
python2:
  name: Python 2
  extensions: [.py, .py2]
  tools:
    python:
      find: [pypy2, python2, python2.7]
      locate: {args: [-E, -c, "import sys; print(sys.executable)"]}
  build: "{python} -E -S -m py_compile {sources}"
  run: "{python} -B {dir}/{main}"
  hello: print("h\xc3\xa9llo")

scripts:
  name: build and run scripts
  extensions: [.sh]
  tools:
    sh: {find: [bash, sh]}
  build:
    - ["{sh}", -c, "test ! -f build || ./build"]
    - ["{sh}", -c, "test -f run || ! echo 'the build script made no file named run'"]
  # Through the shell, a script without "#!" runs too.
  run: ["{sh}", -c, 'exec "$0" "$@"', "{dir}/run"]
