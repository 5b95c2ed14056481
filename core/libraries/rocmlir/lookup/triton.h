/* The two policies of rocmlirTriton, which has its own tables and no untuned pick that we know. */
#ifndef TDB_ROCMLIR_TRITON_H
#define TDB_ROCMLIR_TRITON_H

#include "libraries/rocmlir/lookup/index.h"
#include "libraries/rocmlir/lookup/target.h"
#include "model/answer.h"

/* The sections of its tables. */
#define TDB_PROBLEM_MAP_SECTION "PER_PROBLEM"
#define TDB_NO_SPLIT_K_ENDING "_NOSPLITK"

/* In a shard, in place of a best config that was not measured. */
#define TDB_NO_BEST 0xFFFF

/* As tdb_rocmlir_find_list. It never gives a problem map. */
const tdb_rocmlir_list *tdb_find_triton_list(const tdb_rocmlir_index *index, const tdb_query *query,
                                             const tdb_rocmlir_target *target, tdb_answer *answer);

void tdb_answer_as_triton(const tdb_rocmlir_index *index, const tdb_query *query,
                          const tdb_rocmlir_target *target, tdb_answer *answer);

static inline bool tdb_is_problem_map(const tdb_table_info *table) {
    return tdb_same(table->section, TDB_PROBLEM_MAP_SECTION);
}

static inline bool tdb_forbids_split_k(const tdb_rocmlir_list *list) {
    return tdb_text_ends_with(tdb_text_of(list->table->info.section), TDB_NO_SPLIT_K_ENDING);
}

/* The compiler ignores a problem map that was made for other fields than its key has. */
bool tdb_has_compilers_schema(const tdb_offer *map);

#endif
