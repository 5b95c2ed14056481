/* Wraps the allocator to count calls and to fail one. */
#include "allocations.h"

size_t allocation_count;
size_t failing_allocation;

/* The linker's --wrap prescribes these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *bytes, size_t size);

void *__wrap_malloc(size_t size) {
    return ++allocation_count == failing_allocation ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return ++allocation_count == failing_allocation ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *bytes, size_t size) {
    return ++allocation_count == failing_allocation ? NULL : __real_realloc(bytes, size);
}
// NOLINTEND(bugprone-reserved-identifier)
