// Does one small, bounded thing, named by its first argument, for the sandbox's tests.
// An attempt prints "ok" or the name of its error.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
#define IS(name) if (!strcmp(argv[1], name))

static char block[1 << 16];

static int attempt(long result) { return puts(result < 0 ? strerrorname_np(errno) : "ok") < 0; }

static char *touch(long mebibytes, long declared) {
    volatile char *memory = malloc(declared * MIB);
    for (long i = 0; i < mebibytes * MIB; i += 4096) memory[i] = 1;
    return (char *)memory;
}

static void burn(long milliseconds) {
    while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000))
        for (volatile int i = 0; i < 10000; i++) {}
}

static long descend(long depth) {
    volatile char frame[1000];
    frame[0] = 1;
    return depth ? descend(depth - 1) + frame[0] : 0;
}

static void *nap(void *unused) { return sleep(20), unused; }

static void fill(int file, long mebibytes) {
    for (long i = 0; i < mebibytes * 16; i++) write(file, block, sizeof block);
}

static int wait_for_all(void) {
    while (wait(NULL) > 0) {}
    return 0;
}

int main(int argc, char **argv) {
    char *path = argc > 2 ? argv[2] : "", name[64];
    long n = atol(path), m = argc > 3 ? atol(argv[3]) : 0;
    int file;

    IS("exit") return n;
    IS("abort") abort();
    IS("segfault") return *(volatile int *)n;
    IS("environment") { for (char **entry = environ; *entry; entry++) puts(*entry); return 0; }
    IS("descriptors") { for (int fd = 0; fd < 1024; fd++) if (fcntl(fd, F_GETFD) >= 0) printf("%d ", fd); return 0; }
    IS("map-input") {
        long size = lseek(0, 0, SEEK_END);
        fwrite(mmap(NULL, size, PROT_READ, MAP_SHARED, 0, 0), 1, size, stdout);
        return pwrite(0, "X", 1, 0), 0;
    }

    // Limits
    IS("spin") return burn(20000), 0;
    IS("burn") return burn(n), 0;
    IS("burn-in-children") {
        signal(SIGCHLD, SIG_IGN);
        for (int i = 0; i < m; i++) { if (!fork()) return burn(n), 0; wait(NULL); }
        return 0;
    }
    IS("sleep") return usleep(n * 1000);
    IS("stop") return raise(SIGSTOP);
    IS("touch") return !touch(n, m);
    IS("touch-in-children") { for (int i = 0; i < m; i++) if (!fork()) return touch(n, n), sleep(20); return wait_for_all(); }
    IS("share-with-children") { touch(n, n); for (int i = 0; i < m; i++) if (!fork()) return usleep(200000); return wait_for_all(); }
    IS("recurse") return descend(n * 1000) != n * 1000;
    IS("print") { while (n--) putchar('\n'); return 0; }
    IS("complain") { fputs("first", stderr); fill(2, n); fputs("last", stderr); return puts("answer") < 0; }
    IS("fork") { while (n--) if (!fork()) return sleep(20); return 0; }
    IS("fork-in-turn") { while (n--) { if (!fork()) return 0; wait(NULL); } return 0; }
    IS("threads") { pthread_t thread; while (n--) pthread_create(&thread, NULL, nap, NULL); return 0; }
    IS("fill") { for (int i = 0; i < m; i++) sprintf(name, "file%d", i), fill(file = creat(name, 0600), n), close(file); return 0; }
    IS("fill-deleted") { for (int i = 0; i < m; i++) file = creat("gone", 0600), unlink("gone"), fill(file, n); return sleep(20); }
    IS("nest") { while (n--) mkdir("d", 0700), chdir("d"); return mkdir("locked", 0); }
    IS("linger") {
        // Children that try to get away. With a second argument, the parent stays too.
        for (int i = 0; i < 2; i++) if (!fork()) { i ? setsid() : setpgid(0, 0); if (!fork()) sleep(20); return 0; }
        return wait_for_all(), creat("litter", 0600), sleep(m);
    }

    // Files
    IS("read") return attempt(open(path, O_RDONLY));
    IS("list") return attempt(opendir(path) ? 0 : -1);
    IS("write") return attempt(open(path, O_WRONLY | O_CREAT, 0600));
    IS("alter") {
        truncate(path, 0), open(path, O_RDONLY | O_TRUNC), open(path, O_WRONLY | O_TRUNC);
        chmod(path, 0), utimes(path, NULL), setxattr(path, "user.note", "x", 1, 0);
        file = open(path, O_RDONLY), fchmod(file, 0), futimes(file, NULL), fsetxattr(file, "user.note", "x", 1, 0);
        link(path, "twin"), write(open("twin", O_WRONLY), "X", 1);
        symlink(path, "alias"), write(open("alias", O_WRONLY), "X", 1);
        return rename(path, "taken"), unlink(path), 0;
    }

    // The network
    IS("tcp") {
        struct sockaddr_in to = {AF_INET, htons(n), {htonl(INADDR_LOOPBACK)}};
        return attempt((file = socket(AF_INET, SOCK_STREAM, 0)) < 0 ? -1 : connect(file, (void *)&to, sizeof to));
    }
    IS("datagram") {
        struct sockaddr_un to = {AF_UNIX};
        int pair[2];
        strcpy(to.sun_path, path);
        if (socketpair(AF_UNIX, SOCK_DGRAM, 0, pair)) return attempt(-1);
        return attempt(sendto(pair[0], "x", 1, 0, (void *)&to, sizeof to));
    }

    // Other processes. Signal 0 asks for leave and sends nothing.
    IS("kill") return attempt(kill(n, SIGKILL));
    IS("kill-thread") return attempt(syscall(SYS_tgkill, n, n, SIGKILL));
    IS("queue-signal") return attempt(sigqueue(n, SIGKILL, (union sigval){0}));
    IS("signal-by-io") return attempt(fcntl(0, F_SETOWN, n));
    IS("open-process") return attempt(syscall(SYS_pidfd_open, n, 0));
    IS("trace") return attempt(ptrace(PTRACE_SEIZE, n, 0, 0));
    IS("limit") return attempt(prlimit(n, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL));
    IS("renice") return attempt(setpriority(PRIO_PROCESS, n, 19));
    IS("signal-parent") return attempt(kill(getppid(), 0));
    IS("open-parent") return sprintf(name, "/proc/%d/%s", getppid(), path), attempt(open(name, O_RDWR));
    IS("kill-child") { if (!(file = fork())) return sleep(20); return attempt(kill(file, SIGKILL)); }
    IS("shared-memory") return attempt((file = shmget(IPC_PRIVATE, 4096, 0600)) < 0 ? -1 : shmctl(file, IPC_RMID, NULL));
    IS("memory-file") return attempt(memfd_create("x", 0));
    IS("unshare") return attempt(unshare(CLONE_NEWUSER));
    IS("clone-namespace") { if (!(file = syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0))) _exit(0); return attempt(file); }

    // Interaction
    IS("ask") { for (long i = 0; i < n; i++) if (printf("%ld\n", i), fflush(stdout), scanf("%ld", &m) != 1 || m != 2 * i) return 1; return 0; }
    IS("double") { while (scanf("%ld", &m) == 1) printf("%ld\n", 2 * m), fflush(stdout); return n; }
    return 99;
}
