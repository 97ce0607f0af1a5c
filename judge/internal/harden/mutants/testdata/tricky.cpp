// Each construct here is one that a guard could break. No mutant of it has undefined behaviour that shows.
#define rep(i, n) for (int i = 0; i < (n); i++)
#define BOTH(a) print(a); print(-a)

struct Early {
  int value;
  Early(int a) : value(a) { if (a > 2) value += 5; }
} early(3);

constexpr int twice(int a) { return a + a; }
template <class T> T larger(T a, T b) { return a > b ? a : b; }

void run(int n, int m) {
  Early late(n + 1);
  print(early.value); print(late.value);
  if (n > 1) if (m > 1) print(1); else print(2); else print(3);
  for (int i = 0; i < n; i++) if (i > 0) print(4); else if (m > i) print(5); else if (n > 2) print(6);
  rep(i, m + 1) { print(i); if (i == 1) continue; if (i > n) break; print(7); }
  if (n < 2) BOTH(m + 1);
  switch (n + 1) {
    case 1: print(8);
    case 2: if (m > 0) break; print(9); break;
    default: print(10);
  }
  int tries = 0;
again:
  print(tries);
  tries += 1;
  if (tries < 2) goto again;
  do print(tries); while (--tries > 0);
  unsigned half = 2000000000u;
  long long sum = 1LL + half + half + half, less = n - 4;
  print(sum); print(less);
  auto wide = 1LL + half + half + half;
  print(wide);
  auto pick = [&](int a) { if (a > m) return 1LL; return 2LL; };
  print(pick(n) + sizeof pick(n));
  print(larger<int>(n, twice(m)));
  int &last = n > 2 ? n : m;
  last += 1;
  print(n); print(m);
}
