package terminal

import (
	"fmt"
	"time"
)

// timeLeft estimates how long the rest of some work will take, from its pace so
// far. It is empty for the first two seconds, in which the pace says little.
func timeLeft(elapsed time.Duration, done, total int) string {
	if done == 0 || elapsed < 2*time.Second {
		return ""
	}
	left := time.Duration(float64(elapsed) * float64(total-done) / float64(done))
	if left > 100*time.Second {
		return fmt.Sprintf("about %.0f min left", left.Minutes())
	}
	return fmt.Sprintf("about %.0f s left", left.Seconds())
}
