package formattest

import "slices"

// stateRules returns the rules on running state, and the conditions that the generator solves.
func stateRules() []Rule { return slices.Concat(counterRules(), setRules(), previousRules()) }

func counterRules() []Rule {
	return []Rule{{
		Name: "never pops more than was pushed",
		Format: `
lines:
  - line: [q in 1..N]
  - state: {size: 0}
  - repeat:
      count: q
      choice:
        - {line: [push, x in 1..10^9], then: size += 1}
        - {line: [pop, k in 1..size], then: size -= k}
        - {line: [top], assert: size > 0}`,
		Good: "4\npush 5\npush 6\ntop\npop 2\n", Bad: "4\npush 5\npush 6\ntop\npop 3\n",
		Fault: "5:5: k is 3, but must be at most size = 2", Pins: "q=max",
	}, {
		Name: "names one of the copies so far",
		Format: `
lines:
  - line: [n q in 1..N]
  - state: {copies: 1}
  - repeat:
      count: q
      choice:
        - line: [2, k in 1..copies, l in 1..n, r in l..n]
        - {line: [3, k in 1..copies], then: copies += 1}`,
		Good: "3 2\n3 1\n2 2 1 3\n", Bad: "3 2\n3 2\n2 2 1 3\n",
		Fault: "2:3: k is 2, but must be at most copies = 1", Pins: "n=max q=max",
	}, {
		Name: "at least one and at most two of a kind",
		Format: `
lines:
  - line: [q in 2..N]
  - repeat:
      count: q
      choice:
        - line: [1, x in 0..9]
        - {line: [2, x in 0..9], at_least: 1}
        - {line: [3, x in 0..9], at_least: 1, at_most: 2}`,
		Good: "4\n3 0\n2 0\n3 0\n1 0\n", Bad: "4\n3 0\n2 0\n3 0\n3 0\n",
		Fault: `5:1: there are too many lines of the kind "3", of which at most 2 are allowed`, Pins: "q=max",
	}, {
		Name: "the stack ends up empty",
		Format: `
lines:
  - line: [n in 1..N/2]
  - state: {size: 0}
  - repeat:
      count: 2*n
      choice:
        - {line: [+], then: size += 1}
        - {line: ["-"], then: size -= 1}
      assert: size >= 0
  - assert: size == 0`,
		Good: "2\n+\n-\n+\n-\n", Bad: "2\n+\n-\n+\n+\n",
		Fault: "5:1: size == 0 does not hold: size = 2", Pins: "n=max",
	}, {
		Name: "time goes on across kinds of line",
		Format: `
lines:
  - line: [q in 1..N]
  - state: {now: 0}
  - repeat:
      count: q
      choice:
        - {line: [call, t in now+1..10^9], then: now = t}
        - {line: [wait, d in 1..10^6], then: now += d}
      assert: now <= 10^9`,
		Good: "2\nwait 5\ncall 6\n", Bad: "2\nwait 5\ncall 5\n",
		Fault: "3:6: t is 5, but must be at least now+1 = 6", Pins: "q=max",
	}, {
		Name: "the balance is never negative",
		Format: `
lines:
  - line: [n in 1..N]
  - state: {balance: 0}
  - array: {name: a, length: n, values: -100..100, assert: balance + a >= 0, then: balance += a}
  - assert: balance == 0`,
		Good: "3\n5 -2 -3\n", Bad: "3\n5 -6 -3\n",
		Fault: "2:3: balance + a >= 0 does not hold: balance = 5, a = -6", Pins: "n=max",
	}}
}

func setRules() []Rule {
	return []Rule{{
		Name: "removes only what is present",
		Format: `
lines:
  - line: [n q in 1..N]
  - array: {name: a, length: n, values: 1..10^13, distinct: true}
  - state: {S: set(a)}
  - repeat:
      count: q
      choice:
        - line: [1, x in 1..10^13]
          assert: x not in S
          then: add x to S
        - line: [2, x in S]
          then: remove x from S`,
		Good: "2 3\n4 5\n1 6\n2 4\n2 6\n", Bad: "2 3\n4 5\n1 6\n2 4\n2 4\n",
		Fault: "5:3: x in S does not hold: x = 4", Pins: "n=max q=max",
	}, {
		Name: "a multiset gives up its least",
		Format: `
lines:
  - line: [q in 1..N]
  - state: {M: multiset(0)}
  - repeat:
      count: q
      choice:
        - {line: [+, x in 1..9], then: add x to M}
        - {line: [take], assert: len(M) > 1, then: remove min(M) from M}
        - {line: [above, x in min(M)..10]}
        - line: [drop, x in 1..9]
          assert: 0 < count(M, x) < len(M)
          then: remove all x from M`,
		Good: "4\n+ 3\n+ 3\ntake\nabove 3\n", Bad: "4\n+ 3\n+ 3\ntake\nabove 2\n",
		Fault: "5:7: x is 2, but must be at least min(M) = 3", Pins: "q=max",
	}, {
		Name: "edges come and go",
		Format: `
lines:
  - line: [n in 2..N, q in 1..N]
  - state: {E: set}
  - repeat:
      count: q
      choice:
        - line: [link, a b in 1..n]
          assert: a != b and edge(a, b) not in E
          then: add edge(a, b) to E
        - line: [cut, a b in 1..n]
          assert: edge(a, b) in E
          then: remove edge(a, b) from E`,
		Good: "3 2\nlink 1 2\ncut 2 1\n", Bad: "3 2\nlink 1 2\ncut 2 3\n",
		Fault: "3:7: edge(a, b) in E does not hold: a = 2, b = 3", Pins: "n=max q=max",
	}, {
		Name: "only those inside leave",
		Format: `
lines:
  - line: [n in 1..N]
  - state: {inside: set}
  - repeat:
      count: n
      line: [{name: who, length: 1..8, chars: a-z}, way in enters|leaves]
      assert: if(way == "leaves", who in inside, who not in inside)
      then:
        - add who to inside if way == "enters"
        - remove who from inside if way == "leaves"`,
		Good: "2\nab enters\nab leaves\n", Bad: "2\nab enters\nba leaves\n",
		Fault: `3:4: if(way == "leaves", who in inside, who not in inside) does not hold: way = "leaves", who = "ba"`, Pins: "n=max",
	}, {
		Name: "everyone is served once",
		Format: `
lines:
  - line: [n in 1..N]
  - state: {waiting: set(1..n)}
  - repeat: {count: n, line: [who in 1..n], assert: who in waiting, then: remove who from waiting}`,
		Good: "3\n2\n3\n1\n", Bad: "3\n2\n3\n2\n",
		Fault: "4:1: who in waiting does not hold: who = 2", Pins: "n=max",
	}, {
		Name: "distinct and sorted members",
		Format: `
tests: {count: 1..3}
lines:
  - line: [n in 1..N, k in 1..n]
  - array: {name: a, length: n, values: 1..10^9, distinct: true}
  - state: {A: set(a), pairs: multiset}
  - repeat: {count: k, line: [x in A, side in L|R], distinct: x, then: "add (x, side) to pairs"}
  - choice:
      - {line: [keep]}
      - {line: [forget], then: clear pairs}
  - repeat: {count: "min(2, 2*len(pairs))", line: [y in 1..10^9, way in L|R], sorted: y, assert: "(y, way) in pairs"}`,
		Good: "1\n2 1\n7 9\n9 R\nkeep\n9 R\n9 R\n", Bad: "1\n2 1\n7 9\n9 R\nkeep\n9 R\n9 L\n",
		Fault: "7:3: (y, way) in pairs does not hold", Pins: "tests=1 n=max k=max",
	}, {
		Name: "every wanted name is listed later",
		Format: `
lines:
  - line: [n in 1..N]
  - state: {wanted: set}
  - array: {name: w, length: n, values: {length: 1..9, chars: a-z}, then: add w to wanted}
  - line: [p in 1..N]
  - repeat: {count: p, line: [{name: s, length: 1..9, chars: a-z}], distinct: true, then: remove s from wanted}
  - assert: len(wanted) == 0`,
		Good: "2\nab c\n3\nc\nd\nab\n", Bad: "2\nab c\n3\nc\nd\nba\n",
		Fault: "6:1: len(wanted) == 0 does not hold: len(wanted) = 1", Pins: "n=max",
	}}
}

func previousRules() []Rule {
	return []Rule{{
		Name: "each interval starts after the last one ends",
		Format: `
lines:
  - line: [n in 1..N]
  - repeat: {count: n, line: [l in 1..10^9, r in l..10^9], assert: l > prev(r)}`,
		Good: "2\n1 4\n5 5\n", Bad: "2\n1 4\n4 5\n",
		Fault: "3:1: l > prev(r) does not hold: prev(r) = 4, l = 4", Pins: "n=max",
	}, {
		Name: "intervals fill their range",
		Format: `
lines:
  - line: [n in 1..N]
  - repeat:
      count: n
      line: [l in prev(r, 0)+1..2*N-1, r in l+1..2*N]`,
		Good: "2\n1 4\n5 6\n", Bad: "2\n1 4\n4 6\n",
		Fault: "3:1: l is 4, but must be at least prev(r, 0)+1 = 5", Pins: "n=max",
	}, {
		Name: "neighbours differ by at most k",
		Format: `
lines:
  - line: [n in 1..N, k in 1..5]
  - array: {name: a, length: n, values: 1..10^9, assert: 1 <= abs(a - prev(a)) <= k}`,
		Good: "3 2\n7 9 8\n", Bad: "3 2\n7 9 6\n",
		Fault: "2:5: 1 <= abs(a - prev(a)) <= k does not hold", Pins: "n=max",
	}, {
		Name: "a permutation with no fixed point",
		Format: `
lines:
  - line: [n in 2..N]
  - array: {name: p, length: n, permutation: true, assert: p != i}`,
		Good: "3\n2 3 1\n", Bad: "3\n1 3 1\n",
		Fault: "2:1: p != i does not hold: p = 1, i = 1", Pins: "n=max",
	}, {
		Name: "a query differs from all the elements",
		Format: `
lines:
  - line: [n in 1..N]
  - array: {name: a, length: n, values: 1..10^9}
  - line: [x in 1..10^9, k in 0..n]
  - assert: all(j in 1..n, a[j] != x) and k <= count(j in 1..n, a[j] > 0)`,
		Good: "3\n4 5 6\n7 3\n", Bad: "3\n4 5 6\n5 3\n",
		Fault: "3:3: all(j in 1..n, a[j] != x) and k <= count(j in 1..n, a[j] > 0) does not hold: a[2] = 5, j = 2, x = 5", Pins: "n=max",
	}, {
		Name: "each word starts as the last one ended",
		Format: `
lines:
  - line: [n in 1..N]
  - repeat:
      count: n
      line: [{name: w, length: 1..5, chars: abc}]
      assert: w[1] == prev(w[len(w)])`,
		Good: "2\nab\nbc\n", Bad: "2\nab\ncc\n",
		Fault: "3:1: w[1] == prev(w[len(w)]) does not hold", Pins: "n=max",
	}}
}
