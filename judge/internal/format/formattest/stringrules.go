package formattest

func stringRules() []Rule {
	const clock = `"([01][0-9]|2[0-3]):[0-5][0-9]"`
	return []Rule{
		{
			Name:   "clock times",
			Format: Lines("line: n in 1..N", "repeat: {count: n, line: [{name: t, pattern: "+clock+"}, x in 1..9]}"),
			Good:   "2\n09:59 1\n23:00 2\n", Bad: "2\n09:59 1\n24:00 2\n",
			Fault: `3:2: t does not match its pattern: expected one of the characters "0-3", but found "4"`,
			Pins:  "n=max",
		},
		{
			Name:   "words with single spaces",
			Format: Lines(`string: {name: s, length: 1..N, pattern: "[a-z]+( [a-z]+)*"}`),
			Good:   "to be\n", Bad: "to  be\n",
			Fault: `1:4: s does not match its pattern: expected one of the characters "a-z", but found a space`,
			Pins:  "len(s)=max",
		},
		{
			Name:   "distinct addresses",
			Format: Lines("line: n in 1..N", `array: {name: a, length: n, distinct: true, values: {pattern: '[a-z]{1,8}@[a-z]{2,5}\.(com|org)'}}`),
			Good:   "2\na@bc.org me@you.com\n", Bad: "2\na@bc.org me@you.co\n",
			Fault: `2:19: a[2] does not match its pattern: expected "m", but found the end of the line`,
			Pins:  "n=max",
		},
		{
			Name:   "pattern without a length",
			Format: Lines(`string: {name: x, pattern: "0|-?[1-9][0-9]*"}`),
			Good:   "-120\n", Bad: "012\n",
			Fault: `1:2: x does not match its pattern: expected its end, but found "1"`,
		},
		{
			Name:   "pattern with gaps in its lengths",
			Format: Lines(`string: {name: s, length: 1..N, pattern: "[0-9a-f]{2}(-[0-9a-f]{2})*"}`),
			Good:   "0a-ff\n", Bad: "0a-fff\n",
			Fault: `1:6: s does not match its pattern: expected "-" or its end, but found "f"`,
			Pins:  "len(s)=max",
		},
		{
			Name:   "pattern with counts",
			Format: Lines("line: n in 1..N", `string: {name: s, length: 2*n, pattern: '[AB]*\.\.[AB]*', count: {A: n-1, B: n-1}}`),
			Good:   "3\nAB..BA\n", Bad: "3\nAB..AA\n",
			Fault: `2:1: the number of "A" in s is 3, but must be n-1 = 2`,
			Pins:  "n=max",
		},
		{
			Name:   "ones that are never adjacent",
			Format: Lines("line: n in 1..N", `string: {name: s, length: n, pattern: "0*(10+)*1?", count: {"1": 0..n/2}}`),
			Good:   "5\n10010\n", Bad: "5\n00110\n",
			Fault: `2:4: s does not match its pattern: expected "0" or its end, but found "1"`,
			Pins:  "n=max count(1)=max",
		},
		{
			Name:   "balanced",
			Format: Lines(`string: {name: s, length: 1..N+1, balanced: "()"}`),
			Good:   "(())()\n", Bad: "(()))(\n",
			Fault: `1:5: s is not balanced: this ")" closes nothing`,
			Pins:  "len(s)=max",
		},
		{
			Name:   "balanced of several kinds",
			Format: Lines("line: n in 1..N+1", `string: {name: s, length: n, balanced: "()[]{}"}`, "array: {name: a, length: n, values: 1..9}"),
			Good:   "4\n[{}]\n1 2 3 4\n", Bad: "4\n[{]}\n1 2 3 4\n",
			Fault: `2:3: s is not balanced: this "]" cannot close the "{" in column 2`,
			Pins:  "n=max",
		},
		{
			Name:   "balanced among letters",
			Format: Lines("line: [n in 2..N, k in 1..n/2]", `string: {name: s, length: n, chars: a-c, balanced: "()", count: {"(": k}}`),
			Good:   "6 2\n(a(b))\n", Bad: "6 2\n(a(b)c\n",
			Fault: `2:1: s is not balanced: this "(" is never closed`,
			Pins:  "n=max",
		},
		{
			Name:   "balanced strings with a sum of lengths",
			Format: Lines("line: n in 1..N", `array: {name: a, length: n, sum: 4*n, values: {length: 1..9, balanced: "<>"}}`),
			Good:   "2\n<> <<><>>\n", Bad: "2\n>< <<><>>\n",
			Fault: `2:1: a[1] is not balanced: this ">" closes nothing`,
			Pins:  "n=max",
		},
		{
			Name:   "size beyond its pattern",
			Format: Lines("line: n in 1..99", `string: {name: s, length: n+1, pattern: "[A-Z][a-z]{2,7}"}`),
			Good:   "2\nAda\n", Bad: "2\nada\n",
			Fault: `2:1: s does not match its pattern: expected one of the characters "A-Z", but found "a"`,
		},
		{
			Name:   "palindrome",
			Format: Lines("line: n in 1..N", "string: {name: s, length: n, chars: a-z, count: {z: 0..2}, shape: palindrome}"),
			Good:   "5\nabzba\n", Bad: "5\nabzbc\n",
			Fault: `2:5: s must be a palindrome, but this "c" mirrors the "a" in column 1`,
			Pins:  "n=max",
		},
		{
			Name:   "palindromic number",
			Format: Lines(`string: {name: x, length: 1..N, pattern: "[1-9][0-9]*", shape: palindrome}`),
			Good:   "1001\n", Bad: "1011\n",
			Fault: `1:3: x must be a palindrome, but this "1" mirrors the "0" in column 2`,
			Pins:  "len(x)=max",
		},
		{
			Name:   "sorted letters",
			Format: Lines("string: {name: s, length: 1..N, chars: a-z, shape: ascending}", "string: {name: t, length: 0..N, chars: a-z, shape: descending}"),
			Good:   "abbz\nzba\n", Bad: "abbz\nzab\n",
			Fault: `2:3: the characters of t must be in descending order, but "b" follows "a"`,
			Pins:  "len(s)=max len(t)=max",
		},
		{
			Name:   "one letter and distinct letters",
			Format: Lines("string: {name: s, length: 1..N, chars: a-z, shape: one-letter}", "string: {name: t, length: 1..99, chars: a-z, shape: distinct}"),
			Good:   "bbb\ngavel\n", Bad: "bbb\nlevel\n",
			Fault: `2:4: the characters of t must all differ, but "e" is there twice`,
			Pins:  "len(s)=max len(t)=max",
		},
	}
}
