/* The files that an export is going to write, and the changes to their directory that follow from that. The
 * main file is the one that the user named, and its siblings are the export's other files
 * (io/file-name.h). */
#pragma once

#include "core/core.h"

/* Returns a newly allocated normal form of TEXT, which does not change when a tool rewrites the file. */
typedef char *(*OrrNormalizeFunc) (const char *text);

/* The rules for the files of one kind of export: a sprite sheet or a kit (io/kit.h). */
typedef struct
{
  const char *create_only_extension; /* of files that are never replaced once they exist; or nullptr */
  /* Returns the function that normalizes PATH's contents for its digest (digest.h); or nullptr. */
  OrrNormalizeFunc (*find_normalizer) (const char *path);
  /* Adds to NAMES the siblings whose contents prove that Orrery 1.0, which kept no list of them, exported
   * them with MAIN_PATH. */
  void (*find_release_1_0_files) (const char *main_path, GPtrArray *names);
} OrrExportClass;

/* The files that one export writes, and those that it must not modify. */
typedef struct
{
  const OrrExportClass *export_class;
  GStrv extensions; /* of all files that this kind of export can write; the main file's is first */
  GPtrArray *paths; /* the main file, then its siblings; the creator adds them, and the array owns them */
  GHashTable *input_ids; /* the set of orr_get_file_id() of the export's input files */
  bool overwrite;        /* permits changes that have is_foreign set */
} OrrFileRequest;

typedef enum : int
{
  ORR_FILE_CREATE,
  ORR_FILE_REPLACE,
  ORR_FILE_REMOVE,
} OrrFileAction;

/* The creation, replacement or removal of one file. */
typedef struct
{
  OrrFileAction action;
  char *path;
  bool is_foreign; /* the existing file is not an unmodified output of an earlier export of this name */
  char *digest;    /* of the new contents, once they are known */
} OrrFileChange;

/* Returns a request without paths. It copies EXTENSIONS, which ends with nullptr. */
[[nodiscard]] OrrFileRequest *orr_file_request_new (const OrrExportClass *export_class,
                                                    const char *const *extensions, bool overwrite);
void orr_file_request_free (OrrFileRequest *request);
/* Protects the file at PATH, if it exists, from being replaced or removed. */
void orr_file_request_add_input (OrrFileRequest *request, const char *path);
const char *orr_file_request_get_main_path (const OrrFileRequest *request);
/* Whether PATH has the export class's create_only_extension. */
bool orr_file_request_is_create_only (const OrrFileRequest *request, const char *path);
/* Whether an export to REQUEST's main path could have written a file called NAME. A name that is read from a
 * file must pass this test before it is used. */
bool orr_file_request_is_sibling_name (const OrrFileRequest *request, const char *name);
/* The path of a hidden file in PATH's directory. Its name depends only on the main file's name, PATH's name
 * and EXTENSION, so a later export can find it. */
[[nodiscard]] char *orr_file_request_build_temp_path (const OrrFileRequest *request, const char *path,
                                                      const char *extension);

/* An array of OrrFileChange that owns their strings. */
[[nodiscard]] GArray *orr_file_changes_new (void);
/* Appends a change, and returns a pointer to it that is valid until the next is appended. */
OrrFileChange *orr_file_changes_add (GArray *changes, OrrFileAction action, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrFileRequest, orr_file_request_free)
