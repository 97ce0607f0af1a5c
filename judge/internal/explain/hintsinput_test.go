package explain

import "testing"

func TestTheEndOfTheInputIsToldFromOtherErrors(t *testing.T) {
	const java = `Exception in thread "main" java.util.`
	for stderr, want := range map[string]bool{
		"EOFError: EOF when reading a line\n": true,
		"EOFError: Ran out of input\n":        false,
		java + "NoSuchElementException\n\tat java.base/java.util.Scanner.throwFor(Scanner.java:937)\n":       true,
		java + "NoSuchElementException: No line found\n\tat java.util.Scanner.nextLine(Scanner.java:1540)\n": true,
		java + "NoSuchElementException\n\tat java.base/java.util.ArrayDeque.pop(ArrayDeque.java:593)\n":      false,
		java + "InputMismatchException\n\tat java.base/java.util.Scanner.throwFor(Scanner.java:939)\n":       false,
	} {
		if got := endOfInput().MatchString(stderr); got != want {
			t.Errorf("%q: got %v", stderr, got)
		}
	}
}
