/* Fault injector for libc's file calls. The file "fault" in $FAULT_DIRECTORY holds an action and a zero-based
 * index N. The Nth call of rename() or unlink() on a path under that directory performs the action:
 *
 *   k  kills the process
 *   e  fails with EIO
 *   p  creates the file "paused", and continues once that is deleted
 *
 * A call of flock() that has to wait creates the file "blocked". */
#include "preload.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char *
get_directory (void)
{
  return get_required_env ("FAULT_DIRECTORY");
}

static int
open_control_file (const char *name, int flags)
{
  char path[PATH_MAX];

  return snprintf (path, sizeof path, "%s/%s", get_directory (), name) < 0 ? -1 : open (path, flags, 0600);
}

/* Returns true, with errno set, if the call on `path` must fail. */
static bool
inject_fault (const char *path)
{
  static long call_index;
  char command[32] = "";
  int fd = strstr (path, get_directory ()) ? open_control_file ("fault", O_RDONLY) : -1;

  if (fd < 0)
    return false;

  bool is_selected =
      read (fd, command, sizeof command - 1) > 0 && call_index++ == strtol (command + 1, nullptr, 10);
  close (fd);
  if (!is_selected)
    return false;
  if (*command == 'k')
    kill (getpid (), SIGKILL);
  if (*command == 'p')
    for (fd = open_control_file ("paused", O_CREAT); fd >= 0; fd = open_control_file ("paused", O_RDONLY))
      {
        close (fd);
        usleep (10000);
      }
  errno = EIO;
  return *command == 'e';
}

int
rename (const char *old, const char *new)
{
  return inject_fault (new) ? -1 : renameat (AT_FDCWD, old, AT_FDCWD, new);
}

int
unlink (const char *name)
{
  return inject_fault (name) ? -1 : unlinkat (AT_FDCWD, name, 0);
}

int
flock (int fd, int operation)
{
  typeof (flock) *next_flock = NEXT_DEFINITION (flock);

  if (next_flock (fd, operation | LOCK_NB) == 0)
    return 0;
  close (open_control_file ("blocked", O_CREAT));
  return next_flock (fd, operation);
}
