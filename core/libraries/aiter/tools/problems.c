/* The problems in AITER's log lines, and in its untuned and tuned files. */
#include "libraries/aiter/tools/columns.h"
#include "workloads/device_names.h"
#include "workloads/dialect.h"

#define LIBRARY "aiter"
#define MISS "not found tuned config"
#define HIT "is tuned"

static tdb_status pass_on(const tdb_aiter_key *key, tdb_record record, tdb_record_sink *sink) {
    record.library = LIBRARY;
    record.order = TDB_ROW_MAJOR;
    TDB_TRY(tdb_aiter_make_problem(key, &record.problem, sink->error));
    return sink->visit(sink->state, &record);
}

static tdb_status pass_on_line(const tdb_aiter_key *key, tdb_record record, tdb_record_sink *sink) {
    TDB_TRY(pass_on(key, record, sink));
    return sink->is_log
               ? TDB_NOTE(sink, "AITER logs a problem about once for each process, so its lines "
                                "count no calls. It logs a GEMM that is tuned only under "
                                "AITER_LOG_TUNED_CONFIG=1.")
               : TDB_OK;
}

/* "shape is M:72, N:2112, K:7168, not found tuned config in FILE, ...". Under AITER_LOG_MORE the
 * line has no prefix. */
static bool locate_gemm(const tdb_line_search *search, tdb_found_record *found) {
    const tdb_text rest = tdb_text_from(search->line, search->offset);
    found->text = tdb_text_trim(rest);
    return tdb_text_starts_with(rest, "shape is M:") || tdb_text_starts_with(rest, "shape M:") ||
           tdb_text_starts_with(rest, "shape is B:");
}

/* The value after the first such name. Empty when there is none. */
static tdb_text find_value(tdb_text line, tdb_aiter_column column) {
    static const char *const leads[TDB_AITER_COLUMN_COUNT] = {[TDB_AITER_B] = " B:",
                                                              [TDB_AITER_M] = " M:",
                                                              [TDB_AITER_N] = " N:",
                                                              [TDB_AITER_K] = " K:",
                                                              [TDB_AITER_BIAS] = " bias=",
                                                              [TDB_AITER_DTYPE] = " dtype=",
                                                              [TDB_AITER_OUTDTYPE] = " otype=",
                                                              [TDB_AITER_Q_DTYPE_W] = " q_dtype_w:",
                                                              [TDB_AITER_SCALE_AB] = " scaleAB=",
                                                              [TDB_AITER_BPRESHUFFLE] =
                                                                  " bpreshuffle="};
    const size_t start = tdb_text_find(line, leads[column]) + strlen(leads[column]);
    tdb_text rest = tdb_text_from(line, tdb_smaller(start, line.length));
    tdb_text word = tdb_text_take_word(&rest);
    return tdb_text_take(&word, ',');
}

static tdb_aiter_family family_of_line(tdb_text line) {
    if (tdb_text_starts_with(line, "shape is B:")) {
        return tdb_text_contains(line, "dtype is bf16") ? TDB_AITER_BF16_BATCHED
                                                        : TDB_AITER_A8W8_BATCHED;
    }
    if (tdb_text_contains(line, " otype=")) {
        return TDB_AITER_BF16;
    }
    tdb_text name = {line.start, tdb_text_find(line, ".csv")};
    while (tdb_text_contains(name, "/")) {
        tdb_text_take(&name, '/');
    }
    const tdb_aiter_family family = tdb_aiter_family_of_name(name);
    return family != TDB_AITER_FMOE ? family : TDB_AITER_FAMILY_COUNT;
}

static tdb_status read_gemm(tdb_text line, tdb_record_sink *sink) {
    const size_t verdict = tdb_smaller(tdb_text_find(line, MISS), tdb_text_find(line, HIT));
    const tdb_text sizes = {line.start, verdict};
    const bool is_miss = tdb_text_contains(line, MISS);
    const tdb_claim claim = is_miss ? TDB_CLAIMS_MISS : TDB_CLAIMS_HIT;
    if (verdict == line.length) {
        return tdb_fail_cut("verdict", sink->error);
    }
    tdb_aiter_key key = {.family = family_of_line(line)};
    if (!tdb_sink_has_library(sink, LIBRARY)) {
        return tdb_sink_announce(sink, "AITER", claim,
                                 tdb_record_text(sizes, tdb_text_find(sizes, ":") - 1));
    }
    if (key.family == TDB_AITER_FAMILY_COUNT) {
        sink->announced_misses += is_miss;
        return TDB_FAIL(sink->error, TDB_ERROR_INPUT,
                        "the line does not tell which of AITER's families it is of, as no file "
                        "with a name such as a8w8_blockscale_tuned_gemm.csv is in it");
    }
    for (tdb_aiter_column column = 0; column < TDB_AITER_COLUMN_COUNT; column++) {
        if (tdb_aiter_has_column(key.family, column)) {
            TDB_TRY(tdb_aiter_read_value(&key, column, find_value(sizes, column), sink->error));
        }
    }
    return pass_on_line(&key, (tdb_record){.claim = claim}, sink);
}

/* An untuned file names no family but by its own name, or by columns that only one has. */
static bool claim_table(const char *file, const tdb_row *header, const tdb_record_sink *sink,
                        tdb_claimed_table *claimed) {
    _Static_assert(sizeof claimed->places >= TDB_AITER_COLUMN_COUNT, "each column has a place");
    const tdb_aiter_family candidates[] = {
        tdb_aiter_family_of_name(tdb_text_of(tdb_path_name(file))), TDB_AITER_FMOE, TDB_AITER_BF16};
    for (size_t position = 0; position < TDB_COUNT(candidates); position++) {
        claimed->kind = candidates[position];
        if (claimed->kind != TDB_AITER_FAMILY_COUNT &&
            tdb_aiter_find_columns(claimed->kind, header, claimed->places) ==
                TDB_AITER_COLUMN_COUNT) {
            return tdb_sink_has_library(sink, LIBRARY);
        }
    }
    return false;
}

static tdb_status read_table_row(const tdb_claimed_table *claimed, const tdb_row *row,
                                 tdb_record record, tdb_record_sink *sink) {
    tdb_aiter_key key = {.family = claimed->kind};
    TDB_TRY(tdb_aiter_read_key(&key, claimed->places, row, sink->error));
    return pass_on(&key, record, sink);
}

const tdb_dialect tdb_aiter_gemm_dialect = {
    .marker = "shape ",
    .locate = locate_gemm,
    .read = read_gemm,
    .claim_table = claim_table,
    .read_table_row = read_table_row,
};

/* "[fused_moe] using 2stage default for ('gfx942', 80, 32, ...)". Older lines lack the arch. */
static bool locate_moe(const tdb_line_search *search, tdb_found_record *found) {
    found->text = tdb_text_trim(tdb_text_from(search->line, search->offset));
    return true;
}

static tdb_status read_moe_device(tdb_text *tuple, tdb_device *device, tdb_error *error) {
    char arch[32] = "";
    int64_t cus = 0;
    if (tdb_text_starts_with(*tuple, "'")) {
        tdb_text quoted = tdb_text_from(tdb_text_take(tuple, ','), 1);
        tdb_text_copy(tdb_text_take(&quoted, '\''), arch, sizeof arch);
    }
    const tdb_text count = tdb_text_trim(tdb_text_take(tuple, ','));
    if (!tdb_text_to_integer(count, &cus) || cus < 1 || cus > UINT16_MAX) {
        return tdb_fail_broken(count, error);
    }
    const char *name = arch[0] != '\0' ? arch : tdb_aiter_arch_of_cus(cus);
    *device = (tdb_device){0};
    return name != NULL ? tdb_read_device_name(tdb_text_of(name), (uint32_t)cus, device, error)
                        : TDB_OK;
}

static tdb_status read_moe(tdb_text line, tdb_record_sink *sink) {
    const size_t start = tdb_text_find(line, " for (");
    tdb_text rest = tdb_text_from(line, tdb_smaller(start + strlen(" for ("), line.length));
    const tdb_claim claim =
        tdb_text_contains(line, " default for (") ? TDB_CLAIMS_MISS : TDB_CLAIMS_HIT;
    if (!tdb_text_contains(rest, ")")) {
        return tdb_fail_cut("last field", sink->error);
    }
    tdb_text tuple = tdb_text_take(&rest, ')');
    if (!tdb_sink_has_library(sink, LIBRARY)) {
        return tdb_sink_announce(sink, "AITER", claim, tuple);
    }
    tdb_device device;
    tdb_aiter_key key = {.family = TDB_AITER_FMOE};
    TDB_TRY(read_moe_device(&tuple, &device, sink->error));
    for (tdb_aiter_column column = 0; column < TDB_AITER_COLUMN_COUNT; column++) {
        if (tdb_aiter_has_column(key.family, column)) {
            TDB_TRY(tdb_aiter_read_value(&key, column, tdb_text_take(&tuple, ','), sink->error));
        }
    }
    TDB_TRY(tuple.length == 0 ? TDB_OK : tdb_fail_broken(tuple, sink->error));
    tdb_record record = {.claim = claim};
    TDB_TRY(tdb_sink_device(sink, &device, &record));
    return pass_on_line(&key, record, sink);
}

const tdb_dialect tdb_aiter_moe_dialect = {
    .marker = "[fused_moe] using ",
    .locate = locate_moe,
    .read = read_moe,
};
