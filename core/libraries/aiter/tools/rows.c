/* Tells coverage of AITER's rows, and finds those that never run or were badly measured. */
#include "libraries/aiter/tools/rows.h"

#include <inttypes.h>

#include "libraries/aiter/lookup/search.h"
#include "libraries/aiter/tools/reader.h"
#include "model/operations/moe.h"

#define MAX_ERROR_RATIO 0.05

static tdb_aiter_family family_of_table(const tdb_keyed_table *table) {
    return tdb_aiter_family_named(tdb_keyed_info(table)->variant);
}

static tdb_table_use find_use(const tdb_keyed_tables *tables, const tdb_keyed_table *table,
                              const tdb_device *device) {
    const tdb_table_info *info = tdb_keyed_info(table);
    if (!tdb_same(info->arch, device->arch) || info->cus != tdb_device_likely_cus(device) ||
        family_of_table(table) == TDB_AITER_FAMILY_COUNT) {
        return TDB_UNUSED;
    }
    const bool is_replaced = (table->flags & TDB_AITER_REPLACES) == 0 &&
                             tdb_aiter_find_replacement(tables, family_of_table(table)) != NULL;
    return is_replaced ? TDB_UNUSED : TDB_USED;
}

static uint32_t class_of_problem(const tdb_problem *problem) {
    return tdb_aiter_family_of(problem);
}

static uint32_t class_of_row(const tdb_keyed_row *row) {
    return (row->kind & TDB_AITER_IS_DROPPED) == 0 ? family_of_table(row->table)
                                                   : TDB_AITER_FAMILY_COUNT;
}

static bool read_key(const tdb_keyed_row *row, tdb_aiter_key *key) {
    tdb_aiter_cells split;
    uint8_t places[TDB_AITER_COLUMN_COUNT];
    tdb_aiter_split(row, &split);
    *key = (tdb_aiter_key){.family = family_of_table(row->table)};
    return key->family != TDB_AITER_FAMILY_COUNT &&
           tdb_aiter_find_columns(key->family, &split.header, places) == TDB_AITER_COLUMN_COUNT &&
           tdb_aiter_read_key(key, places, &split.cells, NULL) == TDB_OK;
}

static bool read_problem(const tdb_keyed_row *row, tdb_problem *problem) {
    tdb_aiter_key key;
    return read_key(row, &key) && tdb_aiter_make_problem(&key, problem, NULL) == TDB_OK;
}

const tdb_keyed_words tdb_aiter_words = {find_use, class_of_problem, class_of_row, read_problem,
                                         .on_miss = "AITER then runs a default kernel."};

tdb_status tdb_aiter_list_columns(const void *index, tdb_arena *arena, tdb_buffer *columns,
                                  tdb_error *error) {
    (void)index;
    (void)arena;
    tdb_aiter_key key = {.values = {[TDB_AITER_B] = 16,
                                    [TDB_AITER_M] = 64,
                                    [TDB_AITER_N] = 4096,
                                    [TDB_AITER_K] = 4096,
                                    [TDB_AITER_TOKEN] = 64,
                                    [TDB_AITER_MODEL_DIM] = 7168,
                                    [TDB_AITER_INTER_DIM] = 256,
                                    [TDB_AITER_EXPERT] = 256,
                                    [TDB_AITER_TOPK] = 8,
                                    [TDB_AITER_DTYPE] = TDB_BF16,
                                    [TDB_AITER_OUTDTYPE] = TDB_BF16,
                                    [TDB_AITER_Q_DTYPE_A] = TDB_FP8,
                                    [TDB_AITER_Q_DTYPE_W] = TDB_FP8,
                                    [TDB_AITER_Q_TYPE] = TDB_QUANT_1X128,
                                    [TDB_AITER_USE_G1U1] = 1}};
    for (key.family = 0; key.family < TDB_AITER_FAMILY_COUNT; key.family++) {
        tdb_coverage_column column = {.group = "family",
                                      .label = tdb_aiter_family_name(key.family)};
        TDB_TRY(tdb_aiter_make_problem(&key, &column.problem, error));
        tdb_buffer_add(columns, &column, sizeof column);
    }
    return TDB_OK;
}

/* False for a row that is never searched for. */
static bool start_search(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                         tdb_aiter_search *search) {
    const tdb_table_info *info = tdb_keyed_info(row->table);
    *search = (tdb_aiter_search){tables, .arch = info->arch, .cus = info->cus,
                                 .is_replaced = (row->table->flags & TDB_AITER_REPLACES) != 0};
    return (row->kind & TDB_AITER_IS_DROPPED) == 0 && read_key(row, &search->key);
}

/* The row that Python's search finds in place of this one, or none. */
static tdb_keyed_row find_rival(const tdb_keyed_tables *tables, const tdb_keyed_row *row) {
    tdb_aiter_search search;
    tdb_keyed_row repeat;
    const tdb_keyed_row found =
        start_search(tables, row, &search) ? tdb_aiter_find_row(&search, row->size, &repeat) : *row;
    return found.table != row->table || found.number != row->number ? found : (tdb_keyed_row){0};
}

static void add_place(const char *words, const tdb_keyed_row *row, tdb_buffer *message) {
    tdb_buffer_format(message, "%s %s:%" PRIu32, words, tdb_keyed_info(row->table)->origin,
                      row->line);
}

static void find_repeat(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                        tdb_buffer *message) {
    const tdb_keyed_row rival = find_rival(tables, row);
    if (rival.table != NULL && rival.kind == row->kind && !(row->kind & TDB_AITER_IS_TAGGED) &&
        (rival.table != row->table || !tdb_same(rival.text, row->text))) {
        add_place("AITER stops with an error, as the row has the key of", &rival, message);
    }
}

static void find_hidden(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                        tdb_buffer *message) {
    const tdb_keyed_row rival = find_rival(tables, row);
    if (rival.table != NULL && (rival.kind != row->kind || (row->kind & TDB_AITER_IS_TAGGED))) {
        add_place((rival.kind ^ row->kind) & TDB_AITER_KIND_VALUE
                      ? "the lookup ignores the activation, and so always takes"
                      : "the lookup ignores the tag, and so always takes",
                  &rival, message);
    }
}

static void find_odd_token(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                           tdb_buffer *message) {
    (void)tables;
    if (family_of_table(row->table) == TDB_AITER_FMOE && row->size != 0 &&
        tdb_aiter_round_tokens(row->size) != row->size) {
        tdb_buffer_format(message,
                          "no call asks for token %" PRIu32 ": AITER rounds that to %" PRId64,
                          row->size, tdb_aiter_round_tokens(row->size));
    }
}

static void find_fallback(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                          tdb_buffer *message) {
    (void)tables;
    if ((row->kind & TDB_AITER_IS_DROPPED) != 0 && (row->kind & TDB_AITER_IS_TAGGED) != 0) {
        tdb_buffer_add_string(message, "AITER drops the row, as it is tagged flydsl_fallback");
    }
}

static void find_other_type(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                            tdb_buffer *message) {
    tdb_aiter_search search;
    if (family_of_table(row->table) != TDB_AITER_A8W8 || !start_search(tables, row, &search)) {
        return;
    }
    const tdb_keyed_row last = tdb_aiter_find_last(&search, row->size);
    const char *kernels[] = {strstr(tdb_keyed_config(row), "kernelName="),
                             last.table ? strstr(tdb_keyed_config(&last), "kernelName=") : NULL};
    if (last.kind != row->kind && kernels[0] != NULL && kernels[1] != NULL &&
        !tdb_same(kernels[0], kernels[1])) {
        add_place("the compiled table has one kernel for both types of this size, which is that of",
                  &last, message);
    }
}

static void find_large_error(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                             tdb_buffer *message) {
    (void)tables;
    tdb_aiter_cells split;
    tdb_aiter_split(row, &split);
    const tdb_text cell = tdb_aiter_cell(&split, "errRatio");
    double ratio = 0;
    if (tdb_text_to_real(cell, &ratio) && ratio > MAX_ERROR_RATIO) {
        tdb_buffer_format(message, "errRatio is %.*s, and the tuner allows 0.05", TDB_SHOWN(cell));
    }
}

static void find_bad_time(const tdb_keyed_tables *tables, const tdb_keyed_row *row,
                          tdb_buffer *message) {
    (void)tables;
    tdb_aiter_cells split;
    tdb_aiter_split(row, &split);
    const tdb_text cell = tdb_aiter_cell(&split, "us");
    if (cell.start != NULL && !tdb_aiter_is_time(row->time)) {
        tdb_buffer_format(message, "us is '%.*s', which is no positive time", TDB_SHOWN(cell));
    }
}

static const tdb_row_check checks[] = {
    {{"repeated-key", TDB_SEVERITY_ERROR,
      "`tunedb export --format aiter` keeps the faster row. Among several files AITER does so "
      "too, by rewriting them, and works from its next start.",
      true},
     find_repeat},
    {{"hidden-row", TDB_SEVERITY_WARNING,
      "The row never runs. Take out the one that you do not need.", true},
     find_hidden},
    {{"unreachable-token", TDB_SEVERITY_WARNING, "Tune the rounded count instead.", true},
     find_odd_token},
    {{"dropped-row", TDB_SEVERITY_NOTE, "Take the row out, or its tag.", true}, find_fallback},
    {{"types-collide", TDB_SEVERITY_WARNING,
      "This row gives only its splitK. Put the row of the type that you run last.", true},
     find_other_type},
    {{"large-error", TDB_SEVERITY_WARNING, "Check the kernel's results, or tune the size again.",
      true},
     find_large_error},
    {{"bad-time", TDB_SEVERITY_WARNING, "The kernel may never have run. Tune the size again.",
      true},
     find_bad_time},
    {{0}, NULL},
};

tdb_status tdb_aiter_check(const void *index, tdb_findings *findings, tdb_error *error) {
    TDB_TRY(tdb_check_rows(&tdb_aiter_words, index, checks, findings, error));
    return tdb_check_holes(&tdb_aiter_words, index, tdb_aiter_list_columns, findings, error);
}
