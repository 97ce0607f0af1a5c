//go:build ignore

// Prints the largest sum of one or more neighbouring numbers. It passes the samples, and is wrong.
package main

import "fmt"

func main() {
	var n int
	fmt.Scan(&n)
	best, sum := 0, 0
	for range n {
		var a int
		fmt.Scan(&a)
		sum = max(sum+a, a)
		best = max(best, sum)
	}
	fmt.Println(best)
}
