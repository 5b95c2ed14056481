/* Switches between the fibers that stand for a block's threads. */
#include "runtime/fibers.h"

#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum {
    MAX_THREADS = 1024,
    STACK_BYTES = 256 << 10,
    EXCHANGE_BYTES = 128,
    UNINITIALISED = 0x7F,
};

typedef enum {
    RUNNABLE,
    AT_WAVE_BARRIER,
    AT_BLOCK_BARRIER,
    DONE,
} fiber_state;

typedef struct {
    ucontext_t context;
    fiber_state state;
    unsigned exchanges;
} fiber;

static const tdb_emulated_launch *launch;
static tdb_emulated_thread self;
static fiber fibers[MAX_THREADS];
static unsigned current;
static ucontext_t scheduler;
static char *stacks;
/* Exchanges take turns between two boards, as a lane may start the next before others have read. */
static _Alignas(64) char boards[2][MAX_THREADS * EXCHANGE_BYTES];

static void wait_at(fiber_state state) {
    fibers[current].state = state;
    swapcontext(&fibers[current].context, &scheduler);
}

static void block_barrier(void) {
    wait_at(AT_BLOCK_BARRIER);
}

static const char *exchange(const void *bytes, size_t size) {
    const size_t first_thread = current - self.lane;
    char *board = boards[fibers[current].exchanges++ % 2] + first_thread * EXCHANGE_BYTES;
    memcpy(board + self.lane * size, bytes, size);
    wait_at(AT_WAVE_BARRIER);
    return board;
}

static void run_thread(void) {
    launch->kernel(&self, launch->arguments);
    fibers[current].state = DONE;
}

static tdb_index index_in(tdb_index size, size_t number) {
    return (tdb_index){(unsigned)(number % size.x), (unsigned)(number / size.x % size.y),
                       (unsigned)(number / size.x / size.y)};
}

/* Makes the fibers that wait in this state runnable. False when there are none. */
static bool release(unsigned first, unsigned end, fiber_state state) {
    bool any = false;
    for (unsigned thread = first; thread < end; thread++) {
        if (fibers[thread].state == state) {
            fibers[thread].state = RUNNABLE;
            any = true;
        }
    }
    return any;
}

static void run_wave(unsigned first, unsigned end) {
    do {
        for (current = first; current < end; current++) {
            if (fibers[current].state == RUNNABLE) {
                self.thread = index_in(launch->block_size, current);
                self.lane = current - first;
                swapcontext(&scheduler, &fibers[current].context);
            }
        }
    } while (release(first, end, AT_WAVE_BARRIER));
}

static void start_fiber(fiber *started, char *stack) {
    getcontext(&started->context);
    started->context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
    started->context.uc_link = &scheduler;
    makecontext(&started->context, run_thread, 0);
    started->state = RUNNABLE;
    started->exchanges = 0;
}

static void run_block(unsigned threads) {
    memset(launch->shared, UNINITIALISED, launch->shared_bytes);
    for (unsigned thread = 0; thread < threads; thread++) {
        start_fiber(&fibers[thread], stacks + (size_t)thread * STACK_BYTES);
    }
    do {
        for (unsigned first = 0; first < threads; first += launch->wave_size) {
            const unsigned end = first + launch->wave_size;
            run_wave(first, end < threads ? end : threads);
        }
    } while (release(0, threads, AT_BLOCK_BARRIER));
}

bool tdb_fibers_run(const tdb_emulated_launch *wanted) {
    if (stacks == NULL) {
        void *memory = mmap(NULL, (size_t)MAX_THREADS * STACK_BYTES, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory == MAP_FAILED) {
            return false;
        }
        stacks = memory;
    }
    launch = wanted;
    const tdb_index grid = launch->grid_size;
    const tdb_index block = launch->block_size;
    self = (tdb_emulated_thread){.block_size = block,
                                 .grid_size = grid,
                                 .shared = launch->shared,
                                 .block_barrier = block_barrier,
                                 .exchange = exchange};
    for (size_t number = 0; number < (size_t)grid.x * grid.y * grid.z; number++) {
        self.block = index_in(grid, number);
        run_block(block.x * block.y * block.z);
    }
    launch = NULL;
    return true;
}
