/* The steps of a commit:
 *
 *   1. List the changes in the journal.
 *   2. Write each new file under a temporary name.
 *   3. Keep each old file under a backup name, and rename the new one over it.
 *   4. Rename the journal from PENDING to COMMITTED.
 *   5. Delete the backups, then the journal.
 *
 * Recovery rolls back a pending journal and repeats step 5 for a committed one. It can itself be repeated. */
#include "io/transaction/journal.h"
#include "io/file-name.h"
#include "io/file-system.h"
#include "io/transaction/digest.h"
#include "io/transaction/manifest.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* The states of a journal, which are also the extensions of its file. */
#define PENDING ".pending"
#define COMMITTED ".committed"

static const char *const action_names[] = {
  [ORR_FILE_CREATE] = "create",
  [ORR_FILE_REPLACE] = "replace",
  [ORR_FILE_REMOVE] = "remove",
};

/* The files that one change involves. */
typedef struct
{
  char *target; /* a write follows symbolic links, so that they stay links; a removal does not */
  char *temp;   /* the new contents, until they are renamed to target */
  char *backup; /* the old contents, until the commit is complete */
} JournalPaths;

static void
clear_paths (JournalPaths *paths)
{
  g_free (paths->target);
  g_free (paths->temp);
  g_free (paths->backup);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (JournalPaths, clear_paths)

/* Returns the path of REQUEST's journal in STATE, which is PENDING or COMMITTED. */
static char *
build_journal_path (const OrrFileRequest *request, const char *state)
{
  return orr_file_request_build_temp_path (request, orr_file_request_get_main_path (request), state);
}

static JournalPaths
build_paths (const OrrFileRequest *request, const OrrFileChange *change)
{
  char *target =
      change->action == ORR_FILE_REMOVE ? g_strdup (change->path) : orr_resolve_links (change->path);

  return (JournalPaths){ target, orr_file_request_build_temp_path (request, target, ".new"),
                         orr_file_request_build_temp_path (request, target, ".old") };
}

static const OrrFileChange *
get_change (const GArray *changes, guint index)
{
  return &g_array_index (changes, OrrFileChange, index);
}

/* Creates PATH, after removing any file that a killed export left there. Returns its descriptor, or -1 with
 * errno. */
static int
create_file (const char *path)
{
  g_unlink (path);
  return g_open (path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
}

/* Closes FD. IS_WRITTEN is the result of writing its contents; if it is false, so is the result, and errno is
 * preserved. MUST_SYNC first flushes the contents to the disk, as is required before an old file is
 * deleted. */
static bool
finish_file (int fd, bool is_written, bool must_sync)
{
  if (is_written && (!must_sync || g_fsync (fd) == 0))
    return g_close (fd, nullptr);

  int saved_errno = errno;
  g_close (fd, nullptr);
  errno = saved_errno;
  return false;
}

/* Writes the line "ACTION DIGEST NAME" for each change. Sets errno on failure. */
static bool
write_journal (const char *path, const GArray *changes)
{
  g_autoptr (GString) text = g_string_new (nullptr);
  bool has_old_files = false;

  for (guint i = 0; i < changes->len; i++)
    {
      const OrrFileChange *change = get_change (changes, i);
      g_autofree char *name = g_path_get_basename (change->path);

      g_string_append_printf (text, "%s %s ", action_names[change->action],
                              change->digest ? change->digest : "-");
      g_string_append_c (g_string_append_uri_escaped (text, name, nullptr, true), '\n');
      has_old_files |= change->action != ORR_FILE_CREATE;
    }

  int fd = create_file (path);
  return fd >= 0
         && finish_file (fd, orr_write_all (fd, text->str, text->len), has_old_files && changes->len > 1);
}

/* Appends LINE's change to CHANGES, unless the line is malformed or names a file that REQUEST could not have
 * written. */
static void
parse_journal_line (const OrrFileRequest *request, const char *line, GArray *changes)
{
  const char *main_path = orr_file_request_get_main_path (request);
  g_auto (GStrv) fields = g_strsplit (line, " ", 3);
  g_autofree char *name = g_strv_length (fields) == 3 ? g_uri_unescape_string (fields[2], nullptr) : nullptr;
  g_autofree char *manifest_path = orr_manifest_build_path (request),
                  *manifest_name = g_path_get_basename (manifest_path);

  if (!name || !(orr_file_request_is_sibling_name (request, name) || g_str_equal (name, manifest_name)))
    return;

  g_autofree char *path = orr_resolve_sibling_name (main_path, name);
  for (OrrFileAction action = 0; action < (int) G_N_ELEMENTS (action_names); action++)
    if (g_str_equal (fields[0], action_names[action]))
      orr_file_changes_add (changes, action, path)->digest = g_strdup (fields[1]);
}

/* Undoes CHANGE if it was applied. A file that the user has modified since, or that is an input of REQUEST,
 * is left unchanged. Sets errno on failure. */
static bool
roll_back (const OrrFileRequest *request, const OrrFileChange *change, const JournalPaths *paths)
{
  bool has_backup = orr_path_exists (paths->backup);

  if (!has_backup && change->action != ORR_FILE_CREATE)
    return true;
  if (orr_path_exists (paths->target)
      && (!orr_file_has_digest (request, change->path, change->digest)
          || orr_file_ids_contain (request->input_ids, paths->target)))
    return true;
  if (has_backup)
    return g_rename (paths->backup, paths->target) == 0;
  /* A journal is untrusted input, so it must not delete the target of a symbolic link. */
  return g_file_test (change->path, G_FILE_TEST_IS_SYMLINK) || g_unlink (paths->target) == 0
         || errno == ENOENT;
}

/* Rolls CHANGES back if STATE is PENDING, then deletes their temporary files and the journal. If a rollback
 * fails, its backup may be the only copy, so it and the journal stay for the next run. */
static bool
close_journal (const OrrFileRequest *request, const GArray *changes, const char *state, GError **error)
{
  g_autofree char *journal_path = build_journal_path (request, state);

  for (guint i = changes->len; i-- > 0;)
    {
      g_auto (JournalPaths) paths = build_paths (request, get_change (changes, i));

      if (g_str_equal (state, PENDING) && !roll_back (request, get_change (changes, i), &paths))
        return orr_set_write_error (error, paths.target, errno);
      g_unlink (paths.temp);
      g_unlink (paths.backup);
    }
  g_unlink (journal_path);
  return true;
}

/* Reads and closes the journal that is in STATE, if one exists. */
static bool
recover_journal (const OrrFileRequest *request, const char *state, GError **error)
{
  g_autofree char *path = build_journal_path (request, state), *text = orr_read_text_file (path);

  if (!text)
    return true;

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GArray) changes = orr_file_changes_new ();
  for (char **line = lines; *line; line++)
    parse_journal_line (request, *line, changes);
  return close_journal (request, changes, state, error);
}

bool
orr_journal_recover (const OrrFileRequest *request, GError **error)
{
  return recover_journal (request, COMMITTED, error) && recover_journal (request, PENDING, error);
}

/* Step 2: deletes any stale backup and, unless CHANGE is a removal, copies the new contents from SPOOL to the
 * temporary path. A file that replaces another inherits its permissions. Sets errno on failure. */
static bool
stage_change (const OrrFileChange *change, const JournalPaths *paths, const OrrSpool *spool)
{
  GStatBuf status;

  g_unlink (paths->backup);
  if (change->action == ORR_FILE_REMOVE)
    return true;

  int fd = create_file (paths->temp);
  if (fd < 0
      || !finish_file (fd, orr_spool_copy_to_fd (spool, change->path, fd),
                       change->action == ORR_FILE_REPLACE))
    return false;
  if (g_stat (paths->target, &status) == 0)
    g_chmod (paths->temp, status.st_mode & 0777);
  return true;
}

/* Step 3: backs up the target, and renames the temporary file over it unless CHANGE is a removal. The backup
 * is a hard link where possible, so that a replaced file is never missing. Sets errno on failure. */
static bool
apply_change (const OrrFileChange *change, const JournalPaths *paths)
{
  bool is_linked = false;

#ifdef G_OS_UNIX
  is_linked = change->action == ORR_FILE_REPLACE && link (paths->target, paths->backup) == 0;
#endif
  if (!is_linked && g_rename (paths->target, paths->backup) != 0 && errno != ENOENT)
    return false;
  return change->action == ORR_FILE_REMOVE || g_rename (paths->temp, paths->target) == 0;
}

/* Runs steps 1 to 4. After a failure, the caller rolls back with close_journal(). */
static bool
commit_changes (const OrrFileRequest *request, const GArray *changes, const OrrSpool *spool, GError **error)
{
  const char *main_path = orr_file_request_get_main_path (request);
  g_autofree char *pending_path = build_journal_path (request, PENDING),
                  *committed_path = build_journal_path (request, COMMITTED);

  if (!write_journal (pending_path, changes))
    return orr_set_write_error (error, main_path, errno);
  for (guint i = 0; i < changes->len; i++)
    {
      g_auto (JournalPaths) paths = build_paths (request, get_change (changes, i));
      if (!stage_change (get_change (changes, i), &paths, spool))
        return orr_set_write_error (error, get_change (changes, i)->path, errno);
    }
  for (guint i = 0; i < changes->len; i++)
    {
      g_auto (JournalPaths) paths = build_paths (request, get_change (changes, i));
      if (!apply_change (get_change (changes, i), &paths))
        return orr_set_write_error (error, get_change (changes, i)->path, errno);
    }
  return g_rename (pending_path, committed_path) == 0 || orr_set_write_error (error, main_path, errno);
}

bool
orr_journal_apply (const OrrFileRequest *request, const GArray *changes, const OrrSpool *spool,
                   GError **error)
{
  bool is_committed = commit_changes (request, changes, spool, error);

  close_journal (request, changes, is_committed ? COMMITTED : PENDING, nullptr);
  return is_committed;
}
