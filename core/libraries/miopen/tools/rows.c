/* Tells coverage of MIOpen's records, and finds those that mislead it. */
#include "libraries/miopen/tools/rows.h"

#include <inttypes.h>

#include "libraries/miopen/lookup/files.h"
#include "libraries/miopen/lookup/records.h"
#include "libraries/miopen/tools/problems.h"
#include "workloads/device_names.h"

/* By which a user's record must be slower than the system's to count as such. */
#define SLOWER 1.1F

static tdb_table_use find_use(const tdb_keyed_tables *tables, const tdb_keyed_table *table,
                              const tdb_device *device) {
    const tdb_miopen_gpu gpu = tdb_miopen_gpu_of(device);
    if (table != tdb_miopen_system_file(tables, &gpu, 0) &&
        table != tdb_miopen_user_file(tables, &gpu, 0, NULL)) {
        return TDB_UNUSED;
    }
    return tdb_miopen_is_own(table, &gpu) ? TDB_USED : TDB_LENT;
}

static uint32_t class_of_problem(const tdb_problem *problem) {
    tdb_miopen_conv conv;
    tdb_miopen_describe(problem, &conv);
    return tdb_miopen_class_of(&conv);
}

static uint32_t class_of_row(const tdb_keyed_row *row) {
    return row->kind;
}

static tdb_text key_of(const tdb_keyed_row *row) {
    return (tdb_text){row->text, strcspn(row->text, "=")};
}

static bool is_of_find_db(const tdb_keyed_row *row) {
    return (row->table->flags & TDB_MIOPEN_IS_PERF) == 0;
}

static bool read_problem(const tdb_keyed_row *row, tdb_problem *problem) {
    tdb_miopen_conv conv;
    return is_of_find_db(row) && tdb_miopen_read_key(key_of(row), &conv) &&
           tdb_miopen_make_problem(&conv, problem);
}

const tdb_keyed_words tdb_miopen_words = {
    find_use, class_of_problem, class_of_row, read_problem,
    .on_miss = "MIOpen then compiles and times its solvers at start-up."};

static void add_column(tdb_buffer *columns, tdb_coverage_column column, const char *layout) {
    tdb_miopen_conv conv;
    tdb_miopen_describe(&column.problem, &conv);
    for (size_t tensor = 0; layout != NULL && tensor < TDB_MIOPEN_TENSORS; tensor++) {
        tdb_text_copy(tdb_text_of(layout), conv.tensors[tensor].layout,
                      sizeof conv.tensors->layout);
    }
    tdb_miopen_make_problem(&conv, &column.problem);
    tdb_buffer_add(columns, &column, sizeof column);
}

tdb_status tdb_miopen_list_columns(const void *index, tdb_arena *arena, tdb_buffer *columns,
                                   tdb_error *error) {
    (void)index;
    (void)arena;
    static const char *const groups[] = {"forward", "data gradient", "weight gradient"};
    static const tdb_type types[] = {TDB_F32, TDB_F16, TDB_BF16};
    static const char *const labels[][TDB_COUNT(types)] = {{"f32", "f16", "bf16"},
                                                           {"f32 NHWC", "f16 NHWC", "bf16 NHWC"},
                                                           {"f32 3-D", "f16 3-D", "bf16 3-D"}};
    for (size_t direction = 0; direction < TDB_COUNT(groups); direction++) {
        for (size_t number = 0; number < TDB_COUNT(labels) * TDB_COUNT(types); number++) {
            const size_t kind = number / TDB_COUNT(types);
            const size_t type = number % TDB_COUNT(types);
            tdb_coverage_column column = {.group = groups[direction], .label = labels[kind][type]};
            tdb_problem_make_typical(&column.problem, kind == 2 ? TDB_CONV3D : TDB_CONV,
                                     types[type]);
            column.problem.conv.direction = (int64_t)direction;
            add_column(columns, column, kind == 1 ? "NHWC" : NULL);
        }
    }
    return tdb_buffer_status(columns, error);
}

/* False for a record of a perf-db, or one with no sound item. */
static bool rank(const tdb_keyed_row *row, tdb_miopen_ranking *ranking) {
    ranking->count = 0;
    if (is_of_find_db(row)) {
        tdb_miopen_rank(row->text, ranking);
    }
    return ranking->count > 0;
}

static void find_bad_item(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                          tdb_buffer *message) {
    (void)tables;
    tdb_miopen_item item;
    tdb_miopen_timing timing;
    for (tdb_text items = tdb_miopen_items_of(row->text);
         is_of_find_db(row) && message->size == 0 && tdb_miopen_take_item(&items, &item);) {
        if (!tdb_miopen_read_timing(item, &timing)) {
            tdb_buffer_format(message, "the item of %.*s lacks its time, workspace or algorithm",
                              TDB_SHOWN(item.id));
        }
    }
}

static void find_repeat(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                        tdb_buffer *message) {
    (void)tables;
    const tdb_keyed_row first =
        tdb_keyed_row_at(row->table, tdb_keyed_find(row->table, row->stem, row->size).first);
    if (first.number != row->number) {
        tdb_buffer_format(message, "line %" PRIu32 " has the same key, and wins", first.line);
    }
}

static void find_zero_time(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                           tdb_buffer *message) {
    (void)tables;
    tdb_miopen_ranking ranking;
    if (rank(row, &ranking) && ranking.items->ms == 0) {
        tdb_buffer_format(message, "%.*s has a time of 0, which beats every measurement",
                          TDB_SHOWN(ranking.items->solver));
    }
}

static void find_impossible_size(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                                 tdb_buffer *message) {
    (void)tables;
    tdb_miopen_conv stored;
    tdb_miopen_conv asked;
    tdb_problem problem;
    if (!is_of_find_db(row) || !tdb_miopen_read_key(key_of(row), &stored)) {
        return;
    }
    const size_t result = stored.direction == TDB_FORWARD ? TDB_MIOPEN_OUT : TDB_MIOPEN_IN;
    if (!tdb_miopen_make_problem(&stored, &problem) || !tdb_miopen_describe(&problem, &asked) ||
        memcmp(stored.tensors[result].sizes, asked.tensors[result].sizes,
               sizeof asked.tensors->sizes) != 0) {
        tdb_buffer_format(message, "no convolution has the sizes of %.*s", TDB_SHOWN(key_of(row)));
    }
}

static void find_unsorted(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                          tdb_buffer *message) {
    (void)tables;
    tdb_miopen_ranking ranking;
    if (rank(row, &ranking) && !ranking.was_sorted) {
        tdb_buffer_format(message, "the fastest solver, %.*s, is not the first",
                          TDB_SHOWN(ranking.items->solver));
    }
}

static void find_tie(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                     tdb_buffer *message) {
    (void)tables;
    tdb_miopen_ranking ranking;
    if (rank(row, &ranking) && ranking.count > 1 && ranking.items[0].ms == ranking.items[1].ms) {
        tdb_buffer_format(message, "%.*s and %.*s share the first place",
                          TDB_SHOWN(ranking.items[0].solver), TDB_SHOWN(ranking.items[1].solver));
    }
}

static void find_naive(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                       tdb_buffer *message) {
    (void)tables;
    tdb_miopen_ranking ranking;
    if (rank(row, &ranking) && tdb_text_starts_with(ranking.items->solver, "ConvDirectNaive")) {
        tdb_buffer_format(message, "the reference solver %.*s wins",
                          TDB_SHOWN(ranking.items->solver));
    }
}

static void find_slow_user_record(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                                  tdb_buffer *message) {
    tdb_miopen_ranking own;
    if ((row->table->flags & TDB_MIOPEN_IS_USERS) == 0 || !rank(row, &own)) {
        return;
    }
    const tdb_device device = tdb_device_of_table(tdb_keyed_info(row->table));
    const tdb_miopen_gpu gpu = tdb_miopen_gpu_of(&device);
    const tdb_keyed_table *system = tdb_miopen_system_file(tables, &gpu, 0);
    const tdb_keyed_run run = system != NULL && tdb_miopen_is_own(system, &gpu)
                                  ? tdb_keyed_find(system, row->stem, row->size)
                                  : (tdb_keyed_run){0};
    if (run.first == run.end) {
        return;
    }
    tdb_miopen_ranking hidden;
    const tdb_keyed_row record = tdb_keyed_row_at(system, run.first);
    if (rank(&record, &hidden) && hidden.items->ms > 0 &&
        own.items->ms > SLOWER * hidden.items->ms &&
        !tdb_text_equal(own.items->solver, hidden.items->solver)) {
        tdb_buffer_format(message, "%.*s takes %.3g ms, and hides %.*s with %.3g ms at %s:%" PRIu32,
                          TDB_SHOWN(own.items->solver), own.items->ms,
                          TDB_SHOWN(hidden.items->solver), hidden.items->ms,
                          tdb_keyed_info(system)->origin, record.line);
    }
}

static const tdb_row_check checks[] = {
    {{"bad-item", TDB_SEVERITY_WARNING, "MIOpen passes over the item. Tune the problem again.",
      true},
     find_bad_item},
    {{"repeated-key", TDB_SEVERITY_WARNING, "Take the later record out.", true}, find_repeat},
    {{"zero-time", TDB_SEVERITY_WARNING, "Tune the problem again, or take the item out.", true},
     find_zero_time},
    {{"impossible-size", TDB_SEVERITY_WARNING, "No call gets the record. Take it out.", true},
     find_impossible_size},
    {{"slower-user-record", TDB_SEVERITY_WARNING,
      "Take the record out, so that the system's counts, or tune the problem again.", true},
     find_slow_user_record},
    {{"unsorted-items", TDB_SEVERITY_NOTE, "MIOpen sorts them, but a script may not.", true},
     find_unsorted},
    {{"tie", TDB_SEVERITY_NOTE, "MIOpen may take either.", true}, find_tie},
    {{"naive-winner", TDB_SEVERITY_NOTE,
      "No optimised solver is faster here, so another layout or type may be.", true},
     find_naive},
    {{0}, NULL},
};

static const tdb_finding_kind other_base = {
    "other-gpu", TDB_SEVERITY_WARNING,
    "A user's file serves only the GPU that its name has. `tunedb pick` tells yours.", true};

/* The vintages name some Radeons differently. */
static void check_bases(const tdb_keyed_tables *tables, tdb_findings *findings) {
    for (const tdb_keyed_table *table = tables->items; table < tables->items + tables->count;
         table++) {
        const tdb_table_info *info = tdb_keyed_info(table);
        const tdb_device device = tdb_device_of_table(info);
        const tdb_miopen_gpu gpu = tdb_miopen_gpu_of(&device);
        const tdb_keyed_table *system = tdb_miopen_system_file(tables, &gpu, 0);
        const size_t length = strcspn(info->name, ".") + 1;
        if ((table->flags & TDB_MIOPEN_IS_USERS) != 0 && system != NULL &&
            tdb_miopen_is_own(system, &gpu) &&
            strncmp(info->name, tdb_keyed_info(system)->name, length) != 0) {
            tdb_findings_add(findings, &other_base, tdb_findings_turn_to(findings, info), 0,
                             "the installation names this GPU otherwise, as in %s",
                             tdb_keyed_info(system)->name);
        }
    }
}

tdb_status tdb_miopen_check(const void *index, tdb_findings *findings, tdb_error *error) {
    check_bases(index, findings);
    TDB_TRY(tdb_check_rows(&tdb_miopen_words, index, checks, findings, error));
    return tdb_check_holes(&tdb_miopen_words, index, tdb_miopen_list_columns, findings, error);
}
