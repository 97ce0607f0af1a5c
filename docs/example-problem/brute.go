//go:build ignore

// Prints the largest sum of one or more neighbouring numbers, by trying every start and every end.
package main

import "fmt"

func main() {
	var n int
	fmt.Scan(&n)
	a := make([]int, n)
	for i := range a {
		fmt.Scan(&a[i])
	}
	best := a[0]
	for start := range a {
		sum := 0
		for _, value := range a[start:] {
			sum += value
			best = max(best, sum)
		}
	}
	fmt.Println(best)
}
