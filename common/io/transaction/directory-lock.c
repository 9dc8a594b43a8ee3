#include "io/transaction/directory-lock.h"
#include "io/file-system.h"

#include <errno.h>
#include <glib/gstdio.h>

#ifdef G_OS_WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#endif

struct OrrDirectoryLock
{
  int fd;
};

#ifdef G_OS_WIN32

constexpr int RETRY_INTERVAL_MS = 20;
constexpr int MAX_DENIED_RETRIES = 50;

/* Returns the descriptor that holds the lock, or -1 with errno. Windows cannot lock a directory, so the lock
 * is an unshared file that is deleted when its handle closes. Opening it is denied while that deletion is
 * pending. */
static int
open_and_lock (const char *directory)
{
  g_autofree char *path = g_build_filename (directory, ".orrery-lock", nullptr);
  g_autofree gunichar2 *wide_path = g_utf8_to_utf16 (path, -1, nullptr, nullptr, nullptr);

  for (int n_denied = 0;; Sleep (RETRY_INTERVAL_MS))
    {
      HANDLE handle = CreateFileW (wide_path, GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                   FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
      if (handle != INVALID_HANDLE_VALUE)
        return _open_osfhandle ((intptr_t) handle, 0);

      DWORD code = GetLastError ();
      if (code != ERROR_SHARING_VIOLATION && (code != ERROR_ACCESS_DENIED || ++n_denied > MAX_DENIED_RETRIES))
        {
          errno = code == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
          return -1;
        }
    }
}

#else

/* Returns the descriptor that holds the lock, or -1 with errno. On a file system without locks, flock() fails
 * and the export proceeds unlocked. */
static int
open_and_lock (const char *directory)
{
  int fd = g_open (directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);

  while (fd >= 0 && flock (fd, LOCK_EX) != 0 && errno == EINTR)
    continue;
  return fd;
}

#endif

OrrDirectoryLock *
orr_directory_lock_acquire (const char *path, GError **error)
{
  g_autofree char *directory = g_path_get_dirname (path);
  OrrDirectoryLock lock = { open_and_lock (directory) };

  if (lock.fd < 0)
    {
      orr_set_write_error (error, path, errno);
      return nullptr;
    }
  return g_memdup2 (&lock, sizeof lock);
}

void
orr_directory_lock_release (OrrDirectoryLock *lock)
{
  g_close (lock->fd, nullptr);
  g_free (lock);
}
