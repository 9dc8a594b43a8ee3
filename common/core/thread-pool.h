/* The process-wide thread pool. Task groups start in the order of submission. */
#pragma once

#include "core/core.h"

/* Runs on any thread. Worker threads on macOS have 512 KB of stack, so a task must keep large buffers on the
 * heap. */
typedef void (*OrrTask) (int index, gpointer data);

/* The calls of TASK for the indices 0 to N_TASKS − 1. It must not move or be freed before
 * orr_task_group_wait() returns. */
typedef struct
{
  OrrTask task;
  gpointer data;
  int n_tasks;
  int n_started, n_finished;
  GList link; /* in the pool's queue */
} OrrTaskGroup;

/* The default is one thread per core. With 1, the caller runs every task and no thread is created. */
void orr_pool_set_thread_count (int n_threads);
int orr_pool_get_thread_count (void);

/* Initializes GROUP and submits it, without waiting. */
void orr_task_group_start (OrrTaskGroup *group, OrrTask task, gpointer data, int n_tasks);
/* Returns when all tasks of GROUP have finished. It runs pending ones itself, so a task may call it without
 * deadlock. */
void orr_task_group_wait (OrrTaskGroup *group);

/* Calls TASK for the indices 0 to N_TASKS − 1 in parallel, and waits for all. */
void orr_parallel_for (int n_tasks, OrrTask task, gpointer data);
