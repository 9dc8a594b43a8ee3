#include "core/thread-pool.h"

/* The process-wide pool. LOCK guards it and the counters of every group; n_threads is atomic. */
static struct
{
  GMutex lock;
  GCond task_available, group_finished;
  GQueue pending; /* of OrrTaskGroup: the groups with tasks that have not started */
  int n_threads, n_workers;
} pool;

void
orr_pool_set_thread_count (int n_threads)
{
  g_atomic_int_set (&pool.n_threads, MAX (n_threads, 1));
}

int
orr_pool_get_thread_count (void)
{
  int n_threads = g_atomic_int_get (&pool.n_threads);
  return n_threads ? n_threads : (int) g_get_num_processors ();
}

/* Runs the next task of GROUP. The caller holds pool.lock, which is released while the task runs. */
static void
run_next_task (OrrTaskGroup *group)
{
  int index = group->n_started++;

  if (group->n_started == group->n_tasks)
    g_queue_unlink (&pool.pending, &group->link);
  g_mutex_unlock (&pool.lock);
  group->task (index, group->data);
  g_mutex_lock (&pool.lock);
  if (++group->n_finished == group->n_tasks)
    g_cond_broadcast (&pool.group_finished);
}

/* The main loop of a worker thread, which never exits. */
static gpointer
run_worker (gpointer)
{
  g_mutex_lock (&pool.lock);
  for (;;)
    if (pool.pending.head)
      run_next_task (pool.pending.head->data);
    else
      g_cond_wait (&pool.task_available, &pool.lock);
  return nullptr;
}

/* Starts workers until there is one fewer than the thread count, since the caller runs tasks too. If a thread
 * cannot be created, the existing ones run all tasks. The caller holds pool.lock. */
static void
spawn_workers (void)
{
  for (int n_required = orr_pool_get_thread_count () - 1; pool.n_workers < n_required; pool.n_workers++)
    {
      GThread *thread = g_thread_try_new ("orrery", run_worker, nullptr, nullptr);
      if (!thread)
        return;
      g_thread_unref (thread);
    }
}

void
orr_task_group_start (OrrTaskGroup *group, OrrTask task, gpointer data, int n_tasks)
{
  *group = (OrrTaskGroup){ .task = task, .data = data, .n_tasks = n_tasks, .link.data = group };
  if (n_tasks == 0)
    return;
  g_mutex_lock (&pool.lock);
  spawn_workers ();
  g_queue_push_tail_link (&pool.pending, &group->link);
  g_cond_broadcast (&pool.task_available);
  g_mutex_unlock (&pool.lock);
}

void
orr_task_group_wait (OrrTaskGroup *group)
{
  g_mutex_lock (&pool.lock);
  while (group->n_started < group->n_tasks)
    run_next_task (group);
  while (group->n_finished < group->n_tasks)
    g_cond_wait (&pool.group_finished, &pool.lock);
  g_mutex_unlock (&pool.lock);
}

void
orr_parallel_for (int n_tasks, OrrTask task, gpointer data)
{
  OrrTaskGroup group;

  orr_task_group_start (&group, task, data, n_tasks);
  orr_task_group_wait (&group);
}
