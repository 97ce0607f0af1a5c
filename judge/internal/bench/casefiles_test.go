package bench

import (
	"fmt"
	"testing"
)

// addFromFilesSource adds the numbers in the files that its arguments name, or those of its input. With "-o FILE" first,
// it writes the sum there.
const addFromFilesSource = `#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
	long sum = 0, x;
	int toFile = argc > 2 && strcmp(argv[1], "-o") == 0;
	if (argc == 1) while (scanf("%ld", &x) == 1) sum += x;
	for (int i = toFile ? 3 : 1; i < argc; i++) {
		FILE *in = fopen(argv[i], "r");
		while (fscanf(in, "%ld", &x) == 1) sum += x;
	}
	fprintf(toFile ? fopen(argv[2], "w") : stdout, "%ld\n", sum);
}`

// BenchmarkCasesWithFiles times 1,000 cases that have arguments and two small files against as many plain ones.
func BenchmarkCasesWithFiles(b *testing.B) {
	const plain = "  - {input: %[1]d 7, output: %[2]d}\n"
	for _, kind := range []struct{ name, entry string }{
		{"TwoGiven", "  - {args: [a, b], files: {a: %[1]d, b: 7}, output: %[2]d}\n"},
		{"OneGivenOneWritten", "  - {args: [-o, b, a], files: {a: %[1]d 7}, output: '', output_files: {b: %[2]d}}\n"},
	} {
		b.Run(kind.name, func(b *testing.B) {
			s := newSite(b)
			add := s.compile("add", addFromFilesSource)
			command := func(name, entry string) []string {
				set := []byte("cases:\n")
				for i := range 1000 {
					set = fmt.Appendf(set, entry, i, i+7)
				}
				s.write(name+"/set.yaml", string(set))
				return []string{"run", s.path(name), add, "-j1", "--sandbox", "strict"}
			}
			s.race(s.timer(command("files", kind.entry)...), s.timer(command("plain", plain)...), "x-plain")
		})
	}
}
