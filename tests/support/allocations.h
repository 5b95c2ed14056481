/* Counts the program's allocations, and makes a chosen one fail. */
#ifndef TDB_TESTS_ALLOCATIONS_H
#define TDB_TESTS_ALLOCATIONS_H

#include <stddef.h>

extern size_t allocation_count;

/* The value that `allocation_count` has after the allocation that fails; 0 for none. */
extern size_t failing_allocation;

#endif
