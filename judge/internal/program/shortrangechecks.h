// gavel puts this file in the place of <debug/debug.h> in a debug build of C++.
//
// With _GLIBCXX_DEBUG, each binary search and each step of a heap first checks the order of its whole
// range. That makes a correct program with lower_bound or priority_queue quadratic. So these checks are
// kept only for short ranges, where they still find a search in a range that was never sorted.
#include_next <debug/debug.h>

#if defined(_GLIBCXX_DEBUG) && defined(__glibcxx_check_heap) && !defined(GAVEL_IF_SHORT)
#define GAVEL_IF_SHORT(length, check) do { if ((length) <= 32) { check; } } while (false)

#undef __glibcxx_requires_heap
#undef __glibcxx_requires_heap_pred
#undef __glibcxx_requires_partitioned_lower
#undef __glibcxx_requires_partitioned_upper
#undef __glibcxx_requires_partitioned_lower_pred
#undef __glibcxx_requires_partitioned_upper_pred

#define __glibcxx_requires_heap(first, last) \
  GAVEL_IF_SHORT(last - first, __glibcxx_check_heap(first, last))
#define __glibcxx_requires_heap_pred(first, last, less) \
  GAVEL_IF_SHORT(last - first, __glibcxx_check_heap_pred(first, last, less))
#define __glibcxx_requires_partitioned_lower(first, last, value) \
  GAVEL_IF_SHORT(std::distance(first, last), __glibcxx_check_partitioned_lower(first, last, value))
#define __glibcxx_requires_partitioned_upper(first, last, value) \
  GAVEL_IF_SHORT(std::distance(first, last), __glibcxx_check_partitioned_upper(first, last, value))
#define __glibcxx_requires_partitioned_lower_pred(first, last, value, less) \
  GAVEL_IF_SHORT(std::distance(first, last), __glibcxx_check_partitioned_lower_pred(first, last, value, less))
#define __glibcxx_requires_partitioned_upper_pred(first, last, value, less) \
  GAVEL_IF_SHORT(std::distance(first, last), __glibcxx_check_partitioned_upper_pred(first, last, value, less))
#endif
