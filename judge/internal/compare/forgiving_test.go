package compare

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

var (
	noPrompts  = Options{IgnorePrompts: true}
	noDebug    = Options{IgnoreDebug: true}
	anySpacing = Options{IgnoreSpacing: true}
	containing = Options{Mode: Contains}
	byPattern  = Options{Mode: Regex}
	byNumbers  = Options{Mode: Numbers}
)

// outputs are the right and the wrong ones for an answer.
type outputs struct {
	answer       string
	right, wrong []string
}

func checkOutputs(t *testing.T, o Options, table []outputs) {
	t.Helper()
	for _, c := range table {
		for _, output := range append(c.right, c.answer) {
			if output == c.answer && o.Mode == Regex {
				continue
			}
			if m := mustCompare(t, c.answer, output, o); m != nil {
				t.Errorf("%v: %.200q is refused for %.100q: %s", o, output, c.answer, m.Message)
			}
		}
		for _, output := range c.wrong {
			if mustCompare(t, c.answer, output, o) == nil {
				t.Errorf("%v: %.200q is accepted for %.100q", o, output, c.answer)
			}
		}
	}
}

// countTo formats each of the numbers from 0 to last.
func countTo(last int, format string) string {
	var all strings.Builder
	for i := range last + 1 {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

func TestPromptsAreForgiven(t *testing.T) {
	checkOutputs(t, noPrompts, []outputs{
		{answer: "7\n", right: []string{
			"Enter a: Enter b: 7", "Enter a: Enter b: The sum is 7\n", "Enter a:\nEnter b:\n7\n", "Enter a\nEnter b\n7\n",
			"Enter number 1: Enter number 2: 7\n", "Enter number 1:Enter number 2:7", "Enter number 1\nEnter number 2\n7\n",
			"Enter 3 numbers:\n7\n", "Enter a number (1-100): 7\n", "Enter a number between 1 and 100\n7\n", "Enter n >= 2: 7",
			"a? b? 7\n", "> > 7\n", ">>> 7\n", "a = b = 7\n", "x -> 7", "Enter a number 7\n", "Enter aEnter b7\n", "Enter a number7",
			"Number 1: Number 2: Sum: 7\n", "1st number: 2nd number: 7", "sum=7", "3 + 4 = 7\n", "The sum of 3 and 4 is 7.\n",
			"Введите число: 7\n", "Введите два числа\nСумма равна 7\n", "请输入数字：7\n", "请输入两个数\n7\n", "数を入力してください\n7\n",
			"Zahl eingeben\n7\n", "Rhowch rif: 7\n", "Rhowch ddau rif\n7\n", "أدخل رقما: 7\n", "Total 7\n", "Result:\n7\n",
			"7\nEnter a number: ", "7\nPress any key to continue . . .\n", "7\nPress Enter to exit", "Enter n: 7\nAgain? (y/n) ",
			"Welcome! Enter a number: 7\n", "=== Calculator ===\n1. Add\n2. Subtract\nEnter your choice: 7\n", "No. of items: 7",
			"Number (not 0): 7", "Non-negative number: 7", "7\nGoodbye\n",
			"Now please enter b: 7", "Enter two numbers.The sum is 7.\n", "How many numbers?\n7\n",
		}},
		{answer: "4\n9\n", right: []string{
			"Enter n: 4\nEnter n: 9\nEnter n: ", "Enter n: 4Enter n: 9Enter n: ", "n? 4\nn? 9\nn? ", "Square of 2 is 4\nSquare of 3 is 9\n",
		}, wrong: []string{"Sum 3 Sum: 4\n9\n", "Enter n: 9\nEnter n: 4\n", "Enter n: 4\n", "Enter n: 49"}},
		{answer: "even\n", right: []string{
			"Enter a number: even\n", "Even or odd? even", "Enter n to see if it is even or odd: even\n", "Result: even\n",
			"Enter a number even\n", "Enter a numbereven\n", "The number is even\n", "Welcome to my program\nEnter n: even\n",
		}},
		{answer: "Sum: 3\nProduct: 2\n", right: []string{
			"Enter a: Enter b: Sum: 3\nProduct: 2\n", "First: Second: Sum: 3\nProduct: 2\n", "Enter two numbers Sum: 3\nProduct: 2\n",
		}, wrong: []string{"Product: 3\nSum: 2\n", "Sum: 2\nProduct: 3\n", "3\n2\n", "Enter a: Total: 3\nProduct: 2\n"}},
		{answer: "12:30\n", right: []string{"Enter time (hh:mm): 12:30\n", "Time is 12:30"}, wrong: []string{"Time 11:12:30\n", "30"}},
		{answer: "30\n", wrong: []string{"Time 12:30\n", "12:30\n"}},
		{answer: "<\n", right: []string{"Enter a and b: <\n"}, wrong: []string{"> <\n", ">\n<\n=\n"}},
		{answer: ">\n", right: []string{"Enter a and b: >\n"}, wrong: []string{"", "Enter a: "}},
		{answer: "", right: []string{"Enter n: "}, wrong: []string{"Enter n: 0\n", "nothing here\n"}},
	})
}

func TestPromptsInTheAnswerAreForgiven(t *testing.T) {
	others := []string{"7\n", "Give me a: Give me b: 7\n", "Введите числа\n7\n"}
	wrong := []string{"8\n", "", "Enter a: Enter b: "}
	checkOutputs(t, noPrompts, []outputs{
		{"Enter a: Enter b: 7\n", others, wrong},
		{"Please enter 2 numbers\n7\nPress any key\n", others, wrong},
		{"First number: Second number: 7\n", others, wrong},
		{"Number: 7\n", others, wrong},
		{"a? b? 7\n", others, wrong},
		{"Width: Height: 7\n", others, wrong},
		{"How old are you? 7\n", others, wrong},
		{"> 7\n> ", others, wrong},
		{"What is your name? Hello, Ann\n", []string{"Name: Hello, Ann\n", "Hello, Ann"}, []string{"Name: Hello, Bob\n", "Ann"}},
		{"Enter n: Sum: 7\n", []string{"Sum: 7", "n? Sum: 7"}, []string{"Enter n: Max: 7\n"}},
		{"Enter n: Please enter a positive number\n", []string{"n? Please enter a positive number\n"}, []string{"", "Enter n: "}},
		{"Insert 5\nInsert 7\n", nil, []string{"", "Insert 5\nInsert 8\n"}},
		{"Name: Ann\nAge: 20\n", nil, []string{"Age: Ann\nName: 20\n", "Ann\n20\n"}},
		{"a = 3\nb = 2\n", nil, []string{"b = 3\na = 2\n"}},
	})
}

func TestPromptsGoWithOtherKeys(t *testing.T) {
	long := countTo(800_000, "%d\n")
	for o, c := range map[Options]outputs{
		{Absolute: 1e-3}:       {"0.3333\n", []string{"Enter x: Result: 0.333\n"}, []string{"Enter x: 0.34\n"}},
		{IgnoreCase: true}:     {"Sum: YES\n", []string{"Enter x: SUM: yes\n"}, []string{"Enter x: sum: no\n"}},
		{Mode: Lines}:          {" *\n***\n", []string{"Height:  *\n***\n", "\nEnter h\n\n *\n***\n"}, []string{"Height: * ***\n", "*\n***\n"}},
		{Mode: Exact}:          {"1 2\n", []string{"Enter n: 1 2\nPress any key"}, []string{"Enter n: 1  2\n", "Enter n: 1 2"}},
		{Mode: UnorderedLines}: {"a\nb\n", []string{"Enter n: b\na\n"}, []string{"Enter n: b\nb\n"}},
		{Mode: Numbers}:        {"3\n", []string{"Enter 3 numbers (1-9): 3 is the largest"}, []string{"Enter 3 numbers: "}},
		{Mode: Regex}:          {`Sum: \d+`, []string{"Enter 2 numbers: Sum: 7\n"}, []string{"Enter 2 numbers: Sum: x\n"}},
		{IgnoreDebug: true}:    {"5\n", []string{"Enter n: i=0\nSum: 5\n", "n: \nstep 1\n5\n"}, []string{"Enter n: i=5\nSum: 6\n"}},
		{}:                     {long, []string{"Enter n: " + long + "Again? "}, nil},
	} {
		o.IgnorePrompts = true
		checkOutputs(t, o, []outputs{c})
	}
}

func TestNoKeyPassesAWrongAnswer(t *testing.T) {
	table := []outputs{
		{answer: "5\n", wrong: []string{
			"", "The answer is not 5\n", "Enter n: -5\n", "Enter n: 15\n", "Enter n: 5.5\n", "Enter n: 5e3\n", "Enter n: .5\n", "Enter n: −5\n",
			"1: 2: 3: 4: 5:", "1: 2: 3: 4: 5", "Enter 1 2 3 4 5: 5", "4 or 5\n", "5 or 6\n", "1/5\n", "NO: 5\n",
			"Sum: 4\nSum: 5\n",
			countTo(100, "%d "), countTo(5, "%d "), countTo(5, "%d\n"), countTo(5, "x=%d\n"), countTo(5, "The answer is %d\n"),
			countTo(100, "Enter %d\n"), countTo(5, "maybe %d "), "5\n6\n",
		}},
		{answer: "prime\n", wrong: []string{
			"not prime\n", "Enter n: not prime\n", "7 is not prime\n", "non-prime\n", "prime\nnot prime\n", "not prime\nprime\n",
			"Not prime: prime\n", "prime: no\n", "Is it prime? ", "composite\nprime\n", "primes\n", "Enter n to test if prime: ",
			"Enter it is not prime\n", "Enter a numbernot prime\n",
		}},
		{answer: "NO\n", wrong: []string{"YES: NO\n", "YES NO\n", "YES\nNO\n", "YES/NO\n", "NO\nYES\n", "yes? NO\n", "NOT\n", "Enter NO\nEnter YES\n"}},
		{answer: "even\n", wrong: []string{"odd: even\n", "even odd\n", "odd\neven\n", "It is odd\nIt is even\n", "uneven\n"}},
		{answer: "possible\n", wrong: []string{"impossible\n", "Enter n: impossible\n", "not possible\n"}},
		{answer: "yes\nno\n", wrong: []string{"no\nyes\n", "yes\nno\nyes\nno\n", "yes\nyes\n"}},
		{answer: "Sum: 3 Product: 2\n", wrong: []string{"Product: 3 Sum: 2\n", "Sum: 2 Product: 3\n", "Sum: 3 4 Product: 2\n"}},
		{answer: "Sum: 7\n", wrong: []string{"Sum: 6\nSum: 7\n", "Sum: 7 8 9\n", "Sum: 77\n"}},
		{answer: "1 23\n", wrong: []string{"12 3\n", "123\n", "1.23\n"}},
		{answer: "**\n", wrong: []string{"*\n**\n***\n", "***\n"}},
	}
	all := Options{IgnorePrompts: true, IgnoreDebug: true, IgnoreNotation: true, Absolute: 1e-6}
	for _, o := range []Options{noPrompts, noDebug, anySpacing, containing, byNumbers} {
		checkOutputs(t, o, table)
	}
	for _, mode := range []Mode{Tokens, Lines, Contains, Numbers} {
		all.Mode = mode
		checkOutputs(t, all, table)
	}
}

func TestDebugLinesAreForgiven(t *testing.T) {
	checkOutputs(t, noDebug, []outputs{
		{"5\n6\n", []string{"i=0\n5\nDEBUG got here\n6\n", "[1, 2]\ntotal so far: 3\n5\nstep 2\n6\ndone\n"}, []string{"i=5\n6\n", "5\n7\n6\n", "oops\n5\n6\n"}},
		{"Sum: 7\n", []string{"i=1\nSum: 7\n", "debug: Sum: 3\nSum: 7\n"}, []string{"Sum: 7\nProduct: 12\n"}},
		{"x = 1\n", []string{"here\nx = 1\n"}, []string{"x = 0\nx = 1\n", "y = 0\nx = 1\n"}},
		{"It is a square\n", nil, []string{"That makes a circle\nIt is a square\n"}},
	})
}

func TestSpacingAndNotationAreForgiven(t *testing.T) {
	checkOutputs(t, anySpacing, []outputs{
		{"1, 2\n", []string{"1,2", "1 ,\n2"}, []string{"12", "1 2"}},
		{"x = -1.5\n", []string{"x=-1.5"}, []string{"x = -1. 5", "x = -1 .5", "x = 1.5"}},
		{"a b c\n", []string{"abc"}, []string{"a c b"}},
	})
	checkOutputs(t, Options{Mode: Lines, IgnoreSpacing: true}, []outputs{{"a b\nc\n", []string{"\n ab\n\nc"}, []string{"a\nb c\n"}}})
	checkOutputs(t, Options{Mode: UnorderedLines, IgnoreSpacing: true}, []outputs{{"1, 2\nb\n", []string{"b\n1,2"}, []string{"b 1,2"}}})
	checkOutputs(t, Options{IgnoreSpacing: true, Absolute: 0.01}, []outputs{{"(0.33, 2)", []string{"(0.333,2.0)"}, []string{"(0.35,2)"}}})
	checkOutputs(t, Options{IgnoreNotation: true}, []outputs{
		{"2.5 3", []string{"2.50 3.0", "25e-1 +3"}, []string{"2.5000000000000000001 3", "2,5 3"}},
	})
	checkOutputs(t, Options{IgnoreNotation: true, Absolute: 0.1, ExactIntegers: true}, []outputs{{"3 0.5", []string{"3.0 0.55"}, []string{"3.01 0.5"}}})
}

func TestContainsFindsEachLineInOrder(t *testing.T) {
	checkOutputs(t, containing, []outputs{
		{"42\n", []string{
			"The answer is 42.\n", "Enter 2 numbers: 42\nGoodbye\n", "You gave 6 and 7. Their product is 42\n", "6 * 7 = 42", "It has 42 legs",
		}, []string{"142", "42.5", "Enter 42 numbers: ", "You entered 42\n", "Less than 42", "Max of 42 1 2 is 2", "42 " + strings.Repeat("word ", 600)}},
		{"prime\n", []string{"7 is prime!\n", "Is 7 prime? It is prime, as it has no divisors\n", "Enter n (prime or not): prime"}, []string{"Prime\n"}},
		{"not prime\n", []string{"No, 8 is not prime\n"}, []string{"8 is prime\n"}},
		{"Sum: 3\nProduct: 2\n", []string{"Results\nThe Sum:3\nDifference: 1\nProduct: 2 (done)\n"}, []string{"Product: 2\nSum: 3\n", "Sum: 3\n"}},
		{"> 1\n入：\nEnter it 7\n", nil, []string{"> 1\n"}},
		{"A\n", []string{"Your grade is A.\n"}, []string{"A+\n", "AB\n"}},
		{"Enter a number:\n25\n", []string{"Hi! Enter a number: 25\n"}, []string{"25\n"}},
		{"", nil, []string{"anything\n"}},
	})
	checkOutputs(t, Options{Mode: Contains, IgnoreCase: true, Absolute: 0.01}, []outputs{{"area: 3.14\n", []string{"The AREA: 3.1416 m"}, []string{"area: 3.2"}}})
}

// withRivals returns the mode Contains for a problem with some answers.
func withRivals(t *testing.T, answers ...string) Options {
	t.Helper()
	var cases []Example
	for _, answer := range answers {
		cases = append(cases, Example{Input: memory(nil), Answer: memory(answer)})
	}
	rivals, err := FindRivals(cases, containing)
	if err != nil {
		t.Fatal(err)
	}
	return Options{Mode: Contains, Rivals: rivals}
}

func TestContainsRefusesACopyOfTheInput(t *testing.T) {
	for _, input := range []string{"the quick fox\n", "3\nthe\nquick\nfox\n"} {
		rivals, err := FindRivals([]Example{{Input: memory(input), Answer: memory("quick\n")}}, containing)
		if err != nil {
			t.Fatal(err)
		}
		checkOutputs(t, Options{Mode: Contains, Rivals: rivals}, []outputs{{"quick\n", []string{"Longest word: quick\n", "The longest word is quick\n"}, []string{input}}})
	}
}

func TestContainsRefusesTheAnswersOfOtherCases(t *testing.T) {
	o := withRivals(t, "Fizz\n", "Buzz\n", "Fizz Buzz\n", "7\n", "A\n", "Day 3\n")
	checkOutputs(t, o, []outputs{
		{"Buzz\n", []string{"5 gives a Buzz\n", "Enter n for Fizz or Buzz: Buzz\n"}, []string{"Fizz\nBuzz\n", "Fizz Buzz\n", "Fizz: Buzz\n", "Buzz, day 9", "A Buzz"}},
		{"Fizz Buzz\n", []string{"15: Fizz Buzz\n"}, []string{"Fizz\nFizz Buzz\n"}},
		{"7\n", []string{"It is 7\n"}, []string{"Fizz Buzz\n7\n", "Fizz 7\n"}},
	})
}

func TestBarredTextsFailAnOutput(t *testing.T) {
	checkOutputs(t, Options{Mode: Contains, MustNotContain: "too big\nerror"}, []outputs{
		{"fine\n", []string{"fine, with few errors\n", "Enter n (not too big): fine"}, []string{"fine\nTOO  big\n", "fine (Error)\n"}},
		{"error\n", []string{"An error\n"}, []string{"error: too big\n"}},
	})
}

func TestPatternsMatchTheWholeOutput(t *testing.T) {
	checkOutputs(t, byPattern, []outputs{
		{"[Yy]es|YES\n", []string{"yes", "Yes \r\n\n", "YES\n"}, []string{"yes no\n", "no\nYES\n", "yes\nno\n", ""}},
		{"Sum: \\d+\r\nMean: \\d\\.\\d+\r\n", []string{"Sum: 7 \r\nMean: 3.5"}, []string{"Sum: 7 Mean: 3.5\n", "Sum: 7\n"}},
		{`.*: 7`, []string{"Enter: sum: 7\n"}, []string{"6\nsum: 7\n"}},
		{`(?s).*^7$.*`, []string{"a\n7\nb\n"}, []string{"a\n17\n"}},
		{`Name: .*\n`, []string{"Name: \n", "Name: x\n"}, []string{"Nome: x\n"}},
		{`(a*)*b`, nil, []string{strings.Repeat("a", 100_000)}},
	})
	checkOutputs(t, Options{Mode: Regex, IgnoreCase: true}, []outputs{{"sí", []string{"SÍ"}, []string{"si"}}})
	for pattern, line := range map[string]int{"a\nb(\n": 2, "a)|(b": 1, `(?=a)`: 1, `\Qa`: 0, "\xff": 1, strings.Repeat("a", maxPattern+1): 0} {
		_, err := Compare(memory(pattern), memory("a"), byPattern)
		if fault, ok := errors.AsType[*PatternError](err); !ok || fault.Line != line || CheckPattern(memory(pattern)) == nil {
			t.Errorf("%.20q: got %#v, want a fault on line %d", pattern, err, line)
		}
	}
}

func TestNumbersAreComparedAlone(t *testing.T) {
	row := countTo(30_000, "%d,")
	checkOutputs(t, byNumbers, []outputs{
		{"Sum: 5\nMean: 2.5\n", []string{"5 2.50", "The total is 5. The average is +2.5.", "sum5,mean25e-1"}, []string{"5", "2.5 5", "5 2.5 0", "5 2,5"}},
		{"1 5", []string{"1-5", "x1 = 1, x2 = 5", "1x5", "root1: 1 root2: 5"}, []string{"1 -5", "1.5"}},
		{"-3", []string{"t=-3", "−3°"}, []string{"3", "- 3"}},
		{"1000", []string{"1e3", "1000.00"}, []string{"1,000", "1 000"}},
		{"123456789012345678901234567890", nil, []string{"123456789012345678901234567891", "1.2345678901234568e29"}},
		{"4 is not prime", []string{"Not prime 4", "4"}, nil},
		{"impossible\n", nil, []string{"", "possible\n", "0"}},
		{row, []string{"Numbers:" + row, strings.ReplaceAll(row, ",", "\n")}, []string{row + "1"}},
	})
	checkOutputs(t, Options{Mode: Numbers, Absolute: 0.01}, []outputs{{"3.14", []string{"pi=3.1416"}, []string{"pi=3.2"}}})
}

func TestForgivingModesPointAtTheOriginalText(t *testing.T) {
	for _, c := range []struct {
		expected, actual string
		options          Options
		want, marked     string
	}{
		{"7\n", "Enter a:\nEnter b: Sum: 8\n", noPrompts, "line 2: expected 7, got 8", "8"},
		{"7\n8\n", "Enter a: 7\nEnter b: ", noPrompts, "line 2: expected 8, got end of output", ""},
		{"7\n", "i=0\ni=1\n8\n", noDebug, "line 3: expected 7, got 8", "8"},
		{"a\nb\n", "Enter n:\nc\na\n", Options{Mode: UnorderedLines, IgnorePrompts: true}, "line 2: surplus c; missing b (line 2 of the answer)", "c"},
		{"the sum is 1, 23\n", "the  sub is 1,23\n", anySpacing, "line 1: expected sum, got sub", "sub"},
		{"1, 23\n", "1,24\n", anySpacing, "line 1: expected 23, got 24", "24"},
		{"Sum: 3\nProduct: 2\n", "Sum: 3\n", containing, `"Product: 2" (line 2 of the answer) is missing from the output`, ""},
		{"a\nb\n", "b\na\n", containing, `"b" (line 2 of the answer) does not follow the lines before it`, ""},
		{"Sum: 3\n", "Hi\nSum: 4\n", containing, "line 2: expected 3, got 4", "4"},
		{"prime\n", "not prime\n", containing, `line 1: "not prime" is not the same as the answer`, "not"},
		{"NO\n", "NO\nYES\n", containing, `line 2: "YES" reads as a second answer`, "YES"},
		{"ok\n", "ok\nan error\n", Options{Mode: Contains, MustNotContain: "error"}, `line 2: the output may not have "error"`, "error"},
		{"a+\nb+\nc\n", "aa\nx\nc\n", byPattern, `line 2: the output does not match "b+"`, "x"},
		{"a+\nb+\n", "aa\n", byPattern, `line 2: expected a match of "b+", got end of output`, ""},
		{"a+\n", "aa\nb\n", byPattern, "line 2: the output goes on after the pattern has ended", "b"},
		{"1 2\n", "a 1\nb 3\n", byNumbers, "line 2: expected 2 as number 2, got 3", "3"},
		{"1\n2\n", "a 1\n", byNumbers, "line 2: expected 2 as number 2, got no more numbers", ""},
		{"1\n", "1 and 2\n", byNumbers, "line 1: expected no more numbers, got 2 as number 2", "2"},
	} {
		d := explain(t, c.expected, c.actual, c.options)
		var marked string
		for _, line := range d.Actual.Lines {
			marked += line.Text[line.Start:line.End]
		}
		if d.Mismatch.Message != c.want || marked != c.marked {
			t.Errorf("got %s, at %q\nwant %s, at %q", d.Mismatch.Message, marked, c.want, c.marked)
		}
	}
}
