/* Type buckets: the types that stand for them, and their words. */
#ifndef TDB_ROCPRIM_BUCKETS_H
#define TDB_ROCPRIM_BUCKETS_H

#include "libraries/rocprim/lookup/library.h"
#include "support/buffer.h"

/* The bucket that upstream's generator has for a problem's types. False when it has none. */
bool tdb_usual_bucket(const tdb_problem *problem, tdb_arity arity, tdb_bucket *bucket);

/* Gives a primitive the types and channels that the bucket's row is measured on. */
void tdb_bucket_represent(const tdb_bucket *bucket, tdb_arity arity, tdb_problem *problem);

/* Adds a tdb_problem for each bucket that the algorithm has for any target, or should have. */
tdb_status tdb_list_bucket_problems(const tdb_algorithm *algorithm, tdb_buffer *problems,
                                    tdb_error *error);

/* A problem's first or second type in C++, as "rocprim::half". */
void tdb_write_cpp_type(const tdb_problem *problem, bool second, tdb_buffer *out);

/* "int,double", with any channels. */
void tdb_write_problem_types(const tdb_problem *problem, tdb_buffer *out);

/* In words, such as "floats of 3 to 4 bytes". */
void tdb_describe_bucket(const tdb_bucket *bucket, tdb_buffer *out);

/* As C++, in terms of the template's types. `joint` is "&&" with the blanks around it. */
void tdb_write_condition(const tdb_bucket *bucket, const tdb_text type_names[2], const char *joint,
                         tdb_buffer *out);

#endif
