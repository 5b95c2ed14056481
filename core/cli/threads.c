/* Runs independent tasks on all cores. */
#include "cli/native.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    MAX_THREADS = 64
};

typedef struct {
    tdb_number_visitor run;
    void *state;
    size_t count;
    atomic_size_t started;
    atomic_size_t done;
} task_queue;

static bool run_next(task_queue *queue) {
    const size_t position = atomic_fetch_add(&queue->started, 1);
    if (position >= queue->count) {
        return false;
    }
    queue->run(queue->state, position);
    atomic_fetch_add(&queue->done, 1);
    return true;
}

static void *work(void *queue) {
    while (run_next(queue)) {
    }
    return NULL;
}

void tdb_native_for_each(void *context, size_t count, tdb_number_visitor run,
                         tdb_number_visitor tell, void *state) {
    (void)context;
    cpu_set_t cpus;
    const size_t cores =
        sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : MAX_THREADS;
    task_queue queue = {.run = run, .state = state, .count = count};
    pthread_t threads[MAX_THREADS];
    size_t helpers = 0;
    while (helpers + 1 < cores && helpers + 1 < count && helpers + 1 < MAX_THREADS &&
           pthread_create(&threads[helpers], NULL, work, &queue) == 0) {
        helpers++;
    }
    while (run_next(&queue)) {
        tell(state, atomic_load(&queue.done));
    }
    while (helpers > 0) {
        pthread_join(threads[--helpers], NULL);
    }
}
