/* Where the data files are: those that Orrery ships, and those that the user adds. */
#pragma once

/* Each has a subdirectory for each kind of file, such as "worlds". */
typedef struct
{
  char *shipped;
  char *user; /* or nullptr */
} OrrDataDirectories;

/* Copies the paths. A program calls it before it resolves any arguments. Later calls have no effect. */
void orr_set_data_directories (const char *shipped, const char *user);
const OrrDataDirectories *orr_get_data_directories (void);
