package forbid

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
)

const (
	// commonWords are in the names that courses often forbid.
	commonWords = `
		abs atof atoi bsearch calloc ceil exit fabs fgets floor fopen fprintf free getchar getline gets goto isalnum isalpha isdigit
		islower isspace isupper malloc memcmp memcpy memmove memset pow printf putchar puts qsort realloc round scanf snprintf sprintf
		sqrt sscanf strcat strchr strcmp strcpy strdup strlen strncat strncmp strncpy strrchr strstr strtok strtol system tolower toupper
		ctype stdio stdlib unistd cctype cmath cstdio cstdlib cstring while break continue switch
		accumulate algorithm binary_search deque find list lower_bound map max max_element min min_element next_permutation numeric
		priority_queue queue reverse set sort stable_sort stack std string substr swap to_string unordered_map unordered_set
		upper_bound vector
		ArrayList Arrays BigInteger Collections HashMap HashSet Integer LinkedList Math PriorityQueue String StringBuilder TreeMap
		TreeSet arraycopy binarySearch contains indexOf java parseInt stream substring util
		Counter bisect collections count enumerate eval exec filter functools heapq import itertools lambda len math numpy pandas
		random replace reversed sorted split statistics subprocess sum`
	// similarWords look like slips for one of the commonWords, and mean something else in a library.
	similarWords = `
		Array Collection Deque Filter List MAX MIN Map Queue Random Set Stack Stream System Vector array asprintf cout ctypes cwctype
		dprintf fdopen fgetc fgetws floorf floorl fscanf fstream fwprintf gcount getChar getChars getwchar hsearch integer isDigit
		isSpace istream iswalnum iswalpha iswdigit iswlower iswspace iswupper isxdigit lround lsearch memccpy mempcpy
		mount mqueue open ostream popen print putChar putwchar roundf roundl rsplit scan search srandom sstream stdin stpcpy stpncpy
		strings strndup strnlen strtod strtof strtold strtoll strtoul swprintf swscanf toString to_wstring towlower towupper tsearch
		type urandom valloc vfprintf vprintf vscanf vsnprintf vsprintf vsscanf wctype wmemcmp wmemcpy wmemmove wmemset wprintf wscanf
		wstring hsplit vsplit dsplit msort strlcat strlcpy`
)

// Warning returns a message and a hint if a name from ParseName is probably a slip that forbids nothing. Gavel cannot know all
// the names that libraries have, so most names get "". The name is in the list for C alone if isForC is set.
func Warning(name string, isForC bool) (message, hint string) {
	const forbidsNothing = "%q is no name that gavel knows, so it may forbid nothing"
	// The other headers, such as math.h and string.h, share their names with something in another language.
	isHeaderStem := isAmong(name, "ctype stdarg stdbool stddef stdint stdio stdlib unistd") || isForC && isAmong(name, "math string")
	switch {
	case isHeaderStem:
		return fmt.Sprintf(forbidsNothing, name), fmt.Sprintf("did you mean %q?", name+".h")
	case isAmong(name, "recursion loop loops"):
		return fmt.Sprintf(forbidsNothing, name), "name a call, an import or a keyword such as while; recursion cannot be forbidden"
	}
	written := strings.Trim(name, "<>")
	meant := anyWord().ReplaceAllStringFunc(written, corrected)
	if meant == written {
		return "", ""
	}
	return fmt.Sprintf(forbidsNothing, written), fmt.Sprintf("did you mean %q?", meant)
}

// corrected returns the common word for which a word is a slip, or else the word itself.
func corrected(word string) string {
	common := strings.Fields(commonWords)
	if slices.Contains(common, word) || isAmong(word, similarWords) {
		return word
	}
	best := word
	for _, candidate := range common {
		if strings.EqualFold(word, candidate) {
			return candidate
		}
		// Of Collections and collections, this takes the one that starts as the word does.
		if isSlip(strings.ToLower(word), strings.ToLower(candidate)) && (best == word || best[0] != word[0]) {
			best = candidate
		}
	}
	return best
}

// isSlip reports whether a word is one typing mistake away from another. A short word is that close to many
// real ones, so there only two letters that have changed places count.
func isSlip(word, meant string) bool {
	const shortestWithAnySlip = 5
	letters := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	if len(word) > len(meant)+1 || len(meant) < shortestWithAnySlip && !slices.Equal(letters(word), letters(meant)) {
		return false
	}
	return edlib.OSADamerauLevenshteinDistance(word, meant) == 1
}
