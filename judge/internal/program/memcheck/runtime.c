// gavel links this file into a checked build of C or C++, beside the address and undefined-behaviour sanitizers.
//
// It has two jobs. It keeps standard error for reports, so that a program can neither hide nor imitate one by printing.
// And it finds leaks, because LeakSanitizer needs ptrace, which the sandbox denies. Package crash reads what it prints.
//
// A program may have its own functions named read, write or open, so this file makes its system calls itself.
#define _GNU_SOURCE
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// These come from the address sanitizer and from the C library.
void __asan_init(void);
size_t __asan_get_alloc_stack(void *block, void **frames, size_t most, int *thread);
void *__asan_get_current_fake_stack(void);
void *__asan_addr_is_in_fake_stack(void *fake_stack, void *address, void **start, void **end);
size_t __sanitizer_get_allocated_size(const volatile void *block);
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));
void __sanitizer_symbolize_pc(void *pc, const char *format, char *text, size_t size);
int __cxa_atexit(void (*)(void *), void *, void *);
extern const uint32_t _thread_db_sizeof_pthread __attribute__((weak));
extern const char __executable_start[], __etext[];

// Reports

// report_fd is the run's standard error. The program's own goes to /dev/null.
static long report_fd = STDERR_FILENO;

static void print(const char *text) {
  size_t length = 0;
  while (text[length] != '\0') length++;
  syscall(SYS_write, report_fd, text, length);
}

static void print_number(size_t number) {
  char digits[24] = "";
  char *start = digits + sizeof digits - 1;
  do *--start = '0' + number % 10;
  while ((number /= 10) > 0);
  print(start);
}

// give_up ends a check that cannot be completed.
static void __attribute__((noreturn)) give_up(const char *reason) {
  print("memcheck: incomplete: ");
  print(reason);
  print("\n");
  for (;;) syscall(SYS_exit_group, 1);
}

// begin_report gives standard error to a sanitizer, and lets the abort that follows its report end the program at once.
static void begin_report(void) {
  static const long default_action[4];
  syscall(SYS_dup3, report_fd, STDERR_FILENO, 0);
  syscall(SYS_rt_sigaction, SIGABRT, default_action, NULL, _NSIG / 8);
}

void __asan_on_error(void) { begin_report(); }

void __ubsan_on_report(void) { begin_report(); }

// library_check_failed takes the place of the C++ library's own function, whose message would be lost.
void library_check_failed(const char *, int, const char *, const char *) __asm__("_ZSt21__glibcxx_assert_failPKciS0_S0_");
void library_check_failed(const char *file, int line, const char *function, const char *condition) {
  (void)function;
  print(file);
  print(":");
  print_number(line);
  print(": Assertion '");
  print(condition);
  print("' failed.\n");
  abort();
}

static void *map_memory(size_t size) {
  long start = syscall(SYS_mmap, NULL, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L);
  if (start == -1) give_up("memory");
  return (void *)start;
}

// The blocks that are allocated

// table is a hash set of their addresses, with linear probing. It has 2^bits slots, and an empty one is 0.
static struct {
  uintptr_t *slots;
  int bits;
  size_t count;
  char lock;
  char is_closed;
} table;

static size_t slot_count(void) { return (size_t)1 << table.bits; }

static size_t home_of(uintptr_t address) { return (uint64_t)address * 0x9e3779b97f4a7c15u >> (64 - table.bits); }

// slot_of returns the slot that has an address, or else the empty one where it belongs.
static size_t slot_of(uintptr_t address) {
  size_t i = home_of(address);
  while (table.slots[i] != 0 && table.slots[i] != address) i = (i + 1) & (slot_count() - 1);
  return i;
}

static void resize_table(int bits) {
  uintptr_t *old = table.slots;
  size_t old_count = old == NULL ? 0 : slot_count();
  table.bits = bits;
  table.slots = map_memory(slot_count() * sizeof *old);
  for (size_t i = 0; i < old_count; i++) {
    if (old[i] != 0) table.slots[slot_of(old[i])] = old[i];
  }
  if (old != NULL) syscall(SYS_munmap, old, old_count * sizeof *old + 1);
}

static void lock_table(void) {
  while (__atomic_test_and_set(&table.lock, __ATOMIC_ACQUIRE)) syscall(SYS_sched_yield);
}

static void unlock_table(void) { __atomic_clear(&table.lock, __ATOMIC_RELEASE); }

static void note_allocation(const volatile void *block, size_t size) {
  (void)size;
  if (block == NULL || table.is_closed) return;
  lock_table();
  if (2 * table.count >= slot_count()) resize_table(table.bits + 1);
  size_t i = slot_of((uintptr_t)block);
  table.count += table.slots[i] == 0;
  table.slots[i] = (uintptr_t)block;
  unlock_table();
}

// empty_slot moves later addresses back, so that no search stops early at the gap.
static void empty_slot(size_t gap) {
  size_t mask = slot_count() - 1;
  for (size_t i = (gap + 1) & mask; table.slots[i] != 0; i = (i + 1) & mask) {
    size_t from_home = (i - home_of(table.slots[i])) & mask;
    if (from_home >= ((i - gap) & mask)) {
      table.slots[gap] = table.slots[i];
      gap = i;
    }
  }
  table.slots[gap] = 0;
  table.count--;
}

static void note_release(const volatile void *block) {
  if (table.is_closed) return;
  lock_table();
  size_t i = slot_of((uintptr_t)block);
  if (table.slots[i] != 0) empty_slot(i);
  unlock_table();
}

// The search for leaks

enum state { UNSEEN, REACHABLE, IN_LEAKED_BLOCK };

struct block {
  uintptr_t start;
  size_t size;
  enum state state;
};

// heap has the blocks that are left at the end, by address. Those in pending are reachable, and have yet to be read.
static struct {
  struct block *blocks, **pending;
  size_t count, pending_count;
} heap;

// sort_addresses is a radix sort, since qsort allocates. It returns whichever of the two arrays has the result.
static uintptr_t *sort_addresses(uintptr_t *from, uintptr_t *to, size_t count) {
  for (unsigned shift = 0; shift < 8 * sizeof *from; shift += 8) {
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) starts[(from[i] >> shift & 255) + 1]++;
    for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & 255]++] = from[i];
    uintptr_t *sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

// list_blocks fills the heap, and uses up the table.
static void list_blocks(void) {
  table.is_closed = 1;
  size_t slots = slot_count();
  for (size_t i = 0; i < slots; i++) {
    if (table.slots[i] != 0) table.slots[heap.count++] = table.slots[i];
  }
  // At most half of the slots are used, so the other half has room for the sorting.
  uintptr_t *sorted = sort_addresses(table.slots, table.slots + slots / 2, heap.count);
  heap.blocks = map_memory(heap.count * sizeof *heap.blocks);
  heap.pending = map_memory(heap.count * sizeof *heap.pending);
  for (size_t i = 0; i < heap.count; i++) {
    heap.blocks[i] = (struct block){sorted[i], __sanitizer_get_allocated_size((void *)sorted[i]), UNSEEN};
  }
}

// block_at returns the block that an address is in or just past, or NULL. The sanitizer leaves gaps between blocks.
static struct block *block_at(uintptr_t address) {
  if (heap.count == 0 || address < heap.blocks[0].start) return NULL;
  struct block *last = &heap.blocks[heap.count - 1];
  if (address > last->start + last->size) return NULL;
  size_t low = 0, high = heap.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (heap.blocks[middle].start <= address) low = middle;
    else high = middle;
  }
  struct block *found = &heap.blocks[low];
  return address - found->start <= found->size ? found : NULL;
}

static void mark(struct block *block, enum state state) {
  if (block == NULL || block->state != UNSEEN) return;
  block->state = state;
  if (state == REACHABLE) heap.pending[heap.pending_count++] = block;
}

// mark_from takes each word of some memory for a pointer. Packed structures have pointers at any address, and
// so a step of 1 is for making sure of a leak.
static size_t step = sizeof(uintptr_t);
static void mark_from(uintptr_t start, size_t size, enum state state) {
  typedef uintptr_t __attribute__((aligned(1), may_alias)) word;
  for (uintptr_t at = (start + step - 1) & -step; at + sizeof(word) <= start + size; at += step) {
    mark(block_at(*(word *)at), state);
  }
}

// loader is the code of the dynamic loader, whose blocks for threads are known only to stacks that are kept for reuse.
static struct { uintptr_t start, size; } loader;

static int is_sanitizer(const char *path) {
  for (const char *c = path; *c != '\0'; c++) {
    if (c[0] == 's' && c[1] == 'a' && c[2] == 'n' && c[3] == '.' && c[4] == 's' && c[5] == 'o') return 1;
  }
  return 0;
}

// mark_from_module reads the global and the thread-local variables of the program or of one library.
static int mark_from_module(struct dl_phdr_info *module, size_t size, void *unused) {
  (void)size, (void)unused;
  if (is_sanitizer(module->dlpi_name)) return 0;
  for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
    uintptr_t start = module->dlpi_addr + part->p_vaddr;
    if (part->p_type == PT_TLS && module->dlpi_tls_data != NULL) {
      mark_from((uintptr_t)module->dlpi_tls_data, part->p_memsz, REACHABLE);
    } else if (part->p_type == PT_LOAD && part->p_flags & PF_W) {
      mark_from(start, part->p_memsz, REACHABLE);
    } else if (part->p_type == PT_LOAD && part->p_flags & PF_X && module->dlpi_addr == getauxval(AT_BASE)) {
      loader.start = start;
      loader.size = part->p_memsz;
    }
  }
  return 0;
}

// process says how the program started and how it ends.
static struct {
  long id;
  // The arguments and the environment lie at the top of the stack.
  char **arguments, **environment_end;
  int main_has_returned;
  // stack_in_use is where the stack ended when the program called exit, or 0.
  uintptr_t stack_in_use;
} process;

// mark_from_stack reads the local variables of the functions that are still running. The sanitizer keeps some of
// them in frames of its own, to which the real stack points.
static void mark_from_stack(void) {
  uintptr_t top = (uintptr_t)process.arguments, page = process.stack_in_use & -getauxval(AT_PAGESZ);
  int is_one_mapping = page < top && syscall(SYS_msync, page, top - page, MS_ASYNC) == 0;
  if (!is_one_mapping) give_up("threads");
  mark_from(process.stack_in_use, top - process.stack_in_use, REACHABLE);
  void *fake_stack = __asan_get_current_fake_stack(), *start, *end;
  for (void **word = (void **)process.stack_in_use; fake_stack != NULL && word < (void **)top; word++) {
    if (__asan_addr_is_in_fake_stack(fake_stack, *word, &start, &end) != NULL) {
      mark_from((uintptr_t)start, (char *)end - (char *)start, REACHABLE);
    }
  }
}

static void mark_from_pending(void) {
  while (heap.pending_count > 0) {
    struct block *block = heap.pending[--heap.pending_count];
    mark_from(block->start, block->size, REACHABLE);
  }
}

// allocator_of returns the address of the code that called malloc, or the like, for a block.
static uintptr_t allocator_of(struct block *block) {
  void *frames[2] = {0};
  int thread;
  __asan_get_alloc_stack((void *)block->start, frames, 2, &thread);
  return (uintptr_t)frames[1];
}

// mark_reachable works out the state of each block anew, and returns how many are not reachable.
static size_t mark_reachable(void) {
  const size_t least_thread_size = 1700;
  size_t thread_size = &_thread_db_sizeof_pthread != NULL ? _thread_db_sizeof_pthread : least_thread_size;
  for (size_t i = 0; i < heap.count; i++) heap.blocks[i].state = UNSEEN;
  dl_iterate_phdr(mark_from_module, NULL);
  mark_from((uintptr_t)pthread_self(), thread_size, REACHABLE);
  mark_from((uintptr_t)process.arguments, (char *)process.environment_end - (char *)process.arguments, REACHABLE);
  if (!process.main_has_returned) mark_from_stack();
  mark_from_pending();
  for (struct block *block = heap.blocks; block < heap.blocks + heap.count; block++) {
    if (block->state == UNSEEN && allocator_of(block) - loader.start < loader.size) mark(block, REACHABLE);
  }
  mark_from_pending();
  size_t unreachable = 0;
  for (size_t i = 0; i < heap.count; i++) unreachable += heap.blocks[i].state != REACHABLE;
  return unreachable;
}

// print_stack prints where a block was allocated, in the form of the sanitizer's own stacks.
static void print_stack(struct block *block) {
  void *frames[64];
  int thread;
  size_t depth = __asan_get_alloc_stack((void *)block->start, frames, sizeof frames / sizeof *frames, &thread);
  for (size_t i = 1; i < depth; i++) {
    // A frame has one text for each function that was inlined in it, and then an empty one.
    char places[4096] = "";
    __sanitizer_symbolize_pc(frames[i], "%L", places, sizeof places - 1);
    for (char *place = places; *place != '\0'; place++) {
      print("    #0 ");
      print(place);
      print("\n");
      while (*place != '\0') place++;
    }
  }
}

// report_leaks sums up the leaked blocks, and says where one was allocated. That is the largest of those to which no
// other points, such as the head of a list.
static void report_leaks(size_t count) {
  size_t bytes = 0;
  for (struct block *block = heap.blocks; block < heap.blocks + heap.count; block++) {
    if (block->state == REACHABLE) continue;
    bytes += block->size;
    mark_from(block->start, block->size, IN_LEAKED_BLOCK);
  }
  struct block *shown = NULL;
  for (struct block *block = heap.blocks; block < heap.blocks + heap.count; block++) {
    if (block->state == REACHABLE) continue;
    int is_better = shown == NULL || (block->state == shown->state ? block->size > shown->size : block->state == UNSEEN);
    if (is_better) shown = block;
  }
  uintptr_t allocator = allocator_of(shown);
  int is_in_library = allocator < (uintptr_t)__executable_start || allocator >= (uintptr_t)__etext;
  print("memcheck: leaked ");
  print_number(bytes);
  print(" in ");
  print_number(count);
  print(is_in_library ? " through a library\n" : "\n");
  print_stack(shown);
}

// is_only_thread waits a little, since a thread that has been joined may still be counted.
static int is_only_thread(void) {
  const int threads_field = 20;
  const struct timespec pause = {0, 5 * 1000 * 1000};
  for (int try = 0; try < 40; try++) {
    char status[1024] = "";
    long fd = syscall(SYS_openat, AT_FDCWD, "/proc/self/stat", O_RDONLY);
    long length = syscall(SYS_read, fd, status, sizeof status - 2);
    syscall(SYS_close, fd);
    // The second field is the program's name, in brackets.
    long at = length - 1;
    while (at > 0 && status[at] != ')') at--;
    if (at <= 0) give_up("proc");
    for (int field = 2; field < threads_field && at < length; at++) field += status[at] == ' ';
    if (status[at] == '1' && status[at + 1] == ' ') return 1;
    syscall(SYS_nanosleep, &pause, NULL);
  }
  return 0;
}

// check_for_leaks runs after every destructor and exit handler of the program, which may still free memory.
static void check_for_leaks(void *unused) {
  if (syscall(SYS_getpid) != process.id || table.is_closed) return;
  if (process.stack_in_use == 0) process.stack_in_use = (uintptr_t)&unused;
  fflush(stdout);
  // Another thread cannot be stopped, nor its stack be read.
  if (!is_only_thread()) give_up("threads");
  list_blocks();
  size_t leaked = mark_reachable();
  if (leaked > 0) {
    step = 1;
    leaked = mark_reachable();
  }
  if (leaked == 0) {
    print("memcheck: finished\n");
    return;
  }
  report_leaks(leaked);
  begin_report();
  abort();
}

// The start and the end of the program. The linker's option --wrap sends the program's calls here.

int __real_main(int, char **, char **);
void __real_exit(int) __attribute__((noreturn));
void __real_quick_exit(int) __attribute__((noreturn));

int __wrap_main(int count, char **arguments, char **environment) {
  int status = __real_main(count, arguments, environment);
  process.main_has_returned = 1;
  return status;
}

// with_stack_noted calls a function that ends the program. It first puts all registers on the stack, and notes where
// that ends, since what lies below is left over from functions that have returned.
static void __attribute__((noinline)) with_stack_noted(void (*end)(int), int status) {
  __builtin_unwind_init();
  volatile uintptr_t lowest = 0;
  if (process.stack_in_use == 0) process.stack_in_use = (uintptr_t)&lowest;
  end(status);
  lowest = 0;
}

static void check_and_exit(int status) {
  check_for_leaks(NULL);
  syscall(SYS_exit_group, status);
}

static void check_and_exit_quickly(int status) {
  check_for_leaks(NULL);
  __real_quick_exit(status);
}

void __wrap_exit(int status) { with_stack_noted(__real_exit, status); }

void __wrap__exit(int status) { with_stack_noted(check_and_exit, status); }

void __wrap__Exit(int status) { with_stack_noted(check_and_exit, status); }

void __wrap_quick_exit(int status) { with_stack_noted(check_and_exit_quickly, status); }

static void start(int count, char **arguments, char **environment) {
  const int lowest_report_fd = 200, first_table_bits = 10;
  (void)count;
  __asan_init();
  process.id = syscall(SYS_getpid);
  process.arguments = arguments;
  process.environment_end = environment;
  while (*process.environment_end != NULL) process.environment_end++;

  report_fd = syscall(SYS_fcntl, STDERR_FILENO, F_DUPFD_CLOEXEC, lowest_report_fd);
  long nowhere = syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY);
  syscall(SYS_dup3, nowhere, STDERR_FILENO, 0);
  syscall(SYS_close, nowhere);

  resize_table(first_table_bits);
  if (!__sanitizer_install_malloc_and_free_hooks(note_allocation, note_release)) give_up("hooks");
  __cxa_atexit(check_for_leaks, NULL, NULL);
}

// This entry runs before the constructors of every library, so that the exit handler which it registers runs last.
static void (*const start_entry)(int, char **, char **) __attribute__((used, section(".preinit_array"))) = start;
