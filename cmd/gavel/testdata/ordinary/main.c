#define _GNU_SOURCE
#include <fcntl.h>
#include <locale.h>
#include <netdb.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

static char wanted[64];
static volatile sig_atomic_t signalled;

static int is(const char *name) { return strcmp(wanted, name) == 0; }
static void note(int number) { signalled = number; }
static void *same(void *value) { return value; }
static void say_ok(void) { puts("ok"); }

static int complain(const char *call) {
    perror(call);
    return 0;
}

static int depth(int n) {
    volatile char frame[32] = {1};
    return n == 0 ? 0 : depth(n - 1) + frame[0];
}

static int holds_text(FILE *file) {
    int n = 0;
    return file && fputs("42", file) >= 0 && fseek(file, 0, SEEK_SET) == 0 && fscanf(file, "%d", &n) == 1 && n == 42;
}

static int works(void) {
    char text[4096];
    if (is("try temporary file")) {
        snprintf(text, sizeof text, "%s/workXXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
        return holds_text(fdopen(mkstemp(text), "w+")) && unlink(text) == 0;
    }
    if (is("try nameless file")) return holds_text(tmpfile());
    if (is("try file in /tmp")) {
        strcpy(text, "/tmp/workXXXXXX");
        return holds_text(fdopen(mkstemp(text), "w+")) && unlink(text) == 0;
    }
    if (is("try working folder")) return mkdir("d", 0755) == 0 && holds_text(fopen("d/a", "w+")) && rename("d/a", "b") == 0;
    if (is("try shortening a file")) return holds_text(fopen("a", "w+")) && truncate("a", 1) == 0;
    if (is("try reserving file space")) return posix_fallocate(open("a", O_CREAT | O_RDWR, 0600), 0, 4096) == 0;
    if (is("try threads")) {
        pthread_t threads[16];
        for (int i = 0; i < 16; i++) if (pthread_create(&threads[i], NULL, same, NULL)) return 0;
        for (int i = 0; i < 16; i++) pthread_join(threads[i], NULL);
        return 1;
    }
    if (is("try child process")) {
        int status;
        if (fork() == 0) _exit(7);
        return wait(&status) > 0 && WEXITSTATUS(status) == 7;
    }
    if (is("try stopping a child")) {
        int status;
        pid_t child = fork();
        if (child == 0) _exit(sleep(5));
        return kill(child, SIGTERM) == 0 && wait(&status) > 0 && WIFSIGNALED(status);
    }
    if (is("try shell command")) return system("true") == 0;
    if (is("try locale")) return setlocale(LC_ALL, "") && mbstowcs(NULL, "héllo", 0) == 5;
    if (is("try time zone")) {
        time_t epoch = 0;
        setenv("TZ", "Asia/Tokyo", 1);
        tzset();
        return localtime(&epoch)->tm_hour == 9;
    }
    if (is("try user name")) return getenv("USER") != NULL;
    if (is("try user database")) return getpwuid(getuid()) || complain("getpwuid");
    if (is("try host name")) return gethostname(text, sizeof text) == 0 && text[0];
    if (is("try host address")) return getaddrinfo("localhost", NULL, NULL, &(struct addrinfo *){NULL}) == 0 || complain("getaddrinfo");
    if (is("try deep recursion")) return depth(1000000) == 1000000;
    if (is("try raising the stack")) {
        struct rlimit limit;
        getrlimit(RLIMIT_STACK, &limit);
        limit.rlim_cur = limit.rlim_max = RLIM_INFINITY;
        return setrlimit(RLIMIT_STACK, &limit) == 0;
    }
    if (is("try /dev/stdin")) return freopen("/dev/stdin", "r", stdin) != NULL;
    if (is("try /dev/stdout")) return freopen("/dev/stdout", "w", stdout) && freopen("/dev/null", "w", stderr);
    if (is("try mapping the input")) {
        char *input = mmap(NULL, 4, PROT_READ | PROT_WRITE, MAP_PRIVATE, 0, 0);
        return input != MAP_FAILED && input[0] == 't';
    }
    if (is("try sharing the input")) return mmap(NULL, 4, PROT_READ, MAP_SHARED, 0, 0) != MAP_FAILED;
    if (is("try rewinding the input")) return fseek(stdin, 0, SEEK_SET) == 0 && getchar() == 't';
    if (is("try random numbers")) return fread(text, 1, 8, fopen("/dev/urandom", "r")) == 8;
    if (is("try processor count")) return sysconf(_SC_NPROCESSORS_ONLN) > 0;
    if (is("try own memory use")) return fopen("/proc/self/status", "r") != NULL;
    if (is("try timer")) {
        signal(SIGALRM, note);
        ualarm(1000, 0);
        while (!signalled) usleep(1000);
        return clock() >= 0;
    }
    if (is("try lower priority")) return nice(1) != -1;
    if (is("try large output")) {
        for (int i = 0; i < 300000; i++) puts("1234567");
        exit(0);
    }
    return 0;
}

int main(void) {
    if (scanf("%63[^\n]", wanted) == 1 && works()) atexit(say_ok);
    return 0;
}
