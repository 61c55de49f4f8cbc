// Preloaded into a process, kills it just before its KILL_AT-th change to a folder.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

static atomic_int changes;

#define COUNTED(name, parameters, arguments)                            \
    int name parameters {                                               \
        if (++changes == atoi(getenv("KILL_AT"))) raise(SIGKILL);       \
        return ((int(*) parameters)dlsym(RTLD_NEXT, #name))arguments;   \
    }

COUNTED(mkdir, (const char *path, unsigned mode), (path, mode))
COUNTED(rename, (const char *from, const char *to), (from, to))
COUNTED(rmdir, (const char *path), (path))
COUNTED(unlink, (const char *path), (path))
COUNTED(unlinkat, (int folder, const char *path, int flags), (folder, path, flags))
