# This script stands in for a compiler of C or C++ while make runs. gavel writes these before it:
#   compiler, is_cpp    the real compiler, and whether it is one of C++
#   calls               the file that records each call
#   is_dropped WORD     whether a word of the Makefile's is left out
#   run_c, run_cpp, link_c, link_cpp WORD...    pass the words to "run", with gavel's flags after them

# A call is recorded as its folder and its words, each ending in a NUL, and then one more NUL.
run() {
	printf '%s\0' "$PWD" "$compiler" "$@" '' >>"$calls"
	"$compiler" "$@" || exit
	[ "$step" = link ] && [ -f "$output" ] && [ ! -x "$output" ] && make_executable "$output"
	exit 0
}

# At the lower levels of the sandbox the linker's chmod does nothing, so a recipe could not run what it has built.
# A copy of this script is executable from the start.
make_executable() {
	cp -- "$0" "$1.new" && cat -- "$1" >"$1.new" && mv -- "$1.new" "$1"
}

step=link
output=a.out
has_input=
previous=
for word; do
	shift
	[ "$previous" != -Xlinker ] && is_dropped "$word" && continue
	[ "$previous" = -o ] && output=$word
	previous=$word
	case $word in
	-o?*) output=${word#-o} ;;
	-c | -S | -E | -M | -MM | -fsyntax-only | -shared | -r) step=run ;;
	-?*) ;;
	*.cpp | *.cc | *.cxx | *.c++ | *.cp | *.ii | *.C | *.CPP) has_input=yes is_cpp=yes ;;
	*) has_input=yes ;;
	esac
	set -- "$@" "$word"
done

[ "$has_input" ] || exec "$compiler" "$@"
[ "$is_cpp" ] && "${step}_cpp" "$@"
"${step}_c" "$@"
