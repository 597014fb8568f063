#include "support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_NAME "inbetween.XXXXXX"

/* Writes to an open file and closes it. On failure, errno says why. */
static bool fill(int file, const char *bytes, size_t length, bool durable) {
    if (file < 0) return false;
    while (length > 0) {
        ssize_t written = write(file, bytes, length);
        if (written < 0) break;
        bytes += written;
        length -= (size_t)written;
    }
    bool whole = length == 0 && (!durable || fsync(file) == 0);
    return close(file) == 0 && whole;
}

/* The signals with which a user, a terminal or a quota ends a program. */
static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
enum { ENDING_COUNT = sizeof endings / sizeof *endings };

static const char *volatile unfinished;

static void clean_up_and_end(int ending) {
    unlink(unfinished);
    signal(ending, SIG_DFL);
    raise(ending);
}

/* As mkstemp, except that the file goes if a signal ends the program. */
static int create_guarded(char *name, struct sigaction before[ENDING_COUNT]) {
    struct sigaction action = {.sa_handler = clean_up_and_end};
    sigset_t usual;
    sigfillset(&action.sa_mask);
    sigprocmask(SIG_BLOCK, &action.sa_mask, &usual);
    int file = mkstemp(name);
    int cause = errno;
    unfinished = name;
    for (int i = 0; i < ENDING_COUNT; i++) {
        sigaction(endings[i], NULL, &before[i]);
        if (file >= 0 && before[i].sa_handler != SIG_IGN) sigaction(endings[i], &action, NULL);
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
    errno = cause;
    return file;
}

/* Writes beside `path`, then renames, which no reader sees half done. */
static bool replace(const char *path, mode_t mode, const void *bytes, size_t length) {
    const char *slash = strrchr(path, '/');
    int folder = slash ? (int)(slash - path) + 1 : 0;
    size_t size = (size_t)folder + sizeof TEMPORARY_NAME;
    char *temporary = cli_allocate(NULL, size, 1);
    snprintf(temporary, size, "%.*s" TEMPORARY_NAME, folder, path);
    struct sigaction before[ENDING_COUNT];
    int file = create_guarded(temporary, before);
    if (file >= 0) fchmod(file, mode); /* some file systems have no modes */
    bool done = fill(file, bytes, length, true) && rename(temporary, path) == 0;
    int cause = errno;
    if (!done && file >= 0) unlink(temporary);
    for (int i = 0; i < ENDING_COUNT; i++) sigaction(endings[i], &before[i], NULL);
    free(temporary);
    errno = cause;
    return done;
}

static bool is_standard(const char *path) { return !path || strcmp(path, "-") == 0; }

bool cli_would_overwrite(const char *output, const char *input) {
    struct stat written;
    struct stat read;
    return (is_standard(output) ? fstat(STDOUT_FILENO, &written) : stat(output, &written)) == 0 &&
           (is_standard(input) ? fstat(STDIN_FILENO, &read) : stat(input, &read)) == 0 &&
           S_ISREG(written.st_mode) && written.st_dev == read.st_dev &&
           written.st_ino == read.st_ino;
}

bool cli_write_file(const char *path, const void *bytes, size_t length) {
    if (is_standard(path)) {
        fwrite(bytes, 1, length, stdout); /* main() reports a failure */
        return true;
    }
    struct stat old;
    bool done = false;
    char *target = realpath(path, NULL); /* a symbolic link stays one */
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        done = replace(path, 0666 & ~mask, bytes, length);
    } else if (!S_ISREG(old.st_mode)) {
        done = fill(open(path, O_WRONLY), bytes, length, false);
    } else if (target && access(target, W_OK) == 0) {
        done = replace(target, old.st_mode & 0777, bytes, length);
    }
    if (!done) cli_fail("cannot write %s: %s", path, strerror(errno));
    free(target);
    return done;
}

void cli_output_open(cli_output *output) {
    output->stream = open_memstream(&output->bytes, &output->length);
    if (!output->stream) exit(cli_fail("out of memory"));
}

bool cli_output_save(cli_output *output, const char *path) {
    bool whole = fflush(output->stream) == 0 && !ferror(output->stream);
    if (!whole) cli_fail("out of memory");
    bool done = whole && cli_write_file(path, output->bytes, output->length);
    cli_output_discard(output);
    return done;
}

void cli_output_discard(cli_output *output) {
    fclose(output->stream);
    free(output->bytes);
    *output = (cli_output){0};
}
