// Turns HIP source into C++ for the host. The worker runs each GPU thread as a fiber, and one block
// at a time.

#define TDB_EMULATED 1
#define __global__
#define __device__
#define __host__
#define __shared__ static
#define __forceinline__ inline
#define __launch_bounds__(...)

typedef __SIZE_TYPE__ size_t;

struct tdb_index {
    unsigned x, y, z;
};

// Mirrors tdb_emulated_thread of runtime/fibers.h.
struct tdb_emulated_thread {
    tdb_index thread, block, block_size, grid_size;
    unsigned lane;
    char *shared;
    void (*block_barrier)();
    const char *(*exchange)(const void *bytes, size_t size);
};

static const tdb_emulated_thread *tdb_self;

#define threadIdx (tdb_self->thread)
#define blockIdx (tdb_self->block)
#define blockDim (tdb_self->block_size)
#define gridDim (tdb_self->grid_size)
#define warpSize TDB_WAVE_SIZE

inline void __syncthreads() {
    tdb_self->block_barrier();
}

inline void __threadfence() {
}

template <class T> inline T atomicAdd(T *place, T amount) {
    const T before = *place;
    *place = before + amount;
    return before;
}

inline char *tdb_dynamic_shared() {
    return tdb_self->shared;
}

// Waits for the whole wave, and gives what each of its lanes passed, until the next such call.
template <class T> inline const T *tdb_from_all_lanes(const T &own) {
    static_assert(sizeof(T) <= 128, "a lane can pass 128 bytes");
    return (const T *)tdb_self->exchange(&own, sizeof own);
}

// Reads the kernel's parameters off a launch's argument pointers, one by one.
template <class... Parameters> struct tdb_unpack {
    template <class Kernel, class... Taken>
    static void call(Kernel kernel, void **, Taken... taken) {
        kernel(taken...);
    }
};

template <class First, class... Rest> struct tdb_unpack<First, Rest...> {
    template <class Kernel, class... Taken>
    static void call(Kernel kernel, void **arguments, Taken... taken) {
        tdb_unpack<Rest...>::call(kernel, arguments + 1, taken..., *(First *)arguments[0]);
    }
};

template <class... Parameters>
inline void tdb_call(void (*kernel)(Parameters...), void **arguments) {
    tdb_unpack<Parameters...>::call(kernel, arguments);
}

#define TDB_EXPORT(kernel)                                                                         \
    extern "C" __attribute__((visibility("default"))) void tdb_emulate_##kernel(                   \
        const tdb_emulated_thread *self, void **arguments) {                                       \
        tdb_self = self;                                                                           \
        tdb_call(kernel, arguments);                                                               \
    }
