// Counts in cents, so that no amount is rounded.
package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Println("usage: receipt ORDER RECEIPT")
		os.Exit(2)
	}
	order, err := os.ReadFile(os.Args[1])
	if err != nil {
		fmt.Println("cannot open", os.Args[1])
		os.Exit(1)
	}
	var receipt []byte
	total := 0
	for line := range strings.Lines(string(order)) {
		fields := strings.Split(strings.TrimSpace(line), ",")
		count, _ := strconv.Atoi(fields[1])
		price, _ := strconv.Atoi(fields[2])
		receipt = fmt.Appendf(receipt, "%s: %s\n", fields[0], amount(count*price))
		total += count * price
	}
	if err := os.WriteFile(os.Args[2], receipt, 0o644); err != nil {
		panic(err)
	}
	fmt.Println("total:", amount(total))
}

func amount(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }
