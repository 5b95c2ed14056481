/* Compares a table with those of other GPUs, and weighs which of equal ones came first. */
#include "analysis/copies.h"

#include "analysis/estimates.h"
#include "libraries/database.h"
#include "libraries/twins.h"
#include "model/device.h"
#include "support/hash.h"
#include "support/json.h"
#include "workloads/device_names.h"

/* Two tuning runs could well agree on less. */
enum {
    LEAST_SIZE = 10,
    LEAST_CONFIGS = 3,
};

/* Clocks vary, so a claim has to be this far past the peak. */
#define PEAK_MARGIN 1.25

typedef struct {
    const tdb_table_info *table;
    tdb_device device;
    bool is_too_slow; /* for the speeds that the rows claim */
} owner;

typedef struct {
    tdb_copies *copies;
    const tdb_library_tools *tools;
    const void *index;
    tdb_fingerprint print;
    bool is_whole; /* that fingerprint */
    owner own, first;
    tdb_copy *copy; /* while `first` is another than `own` */
    tdb_error *error;
} seeker;

static void fingerprint_configs(const tdb_table *table, bool is_whole, tdb_fingerprint *print) {
    print->size = table->info.config_count;
    print->outline = table->info.config_count;
    for (uint32_t index = 0; is_whole && index < table->info.config_count; index++) {
        const char *config = tdb_table_config(table, index);
        print->contents = tdb_hash_pair(print->contents, tdb_hash(config, strlen(config)));
    }
}

static tdb_status take_print(const seeker *state, const tdb_table_info *table, bool is_whole,
                             tdb_fingerprint *print) {
    *print = (tdb_fingerprint){0};
    if (table->evidence != TDB_EVIDENCE_IMPORTED || table->alias_of[0] != '\0') {
        return TDB_OK;
    }
    if (state->tools->coverage.fingerprint == NULL) {
        fingerprint_configs(tdb_table_of(table), is_whole, print);
        return TDB_OK;
    }
    return state->tools->coverage.fingerprint(state->index, table, is_whole, print)
               ? TDB_OK
               : TDB_FAIL_MEMORY(state->error);
}

/* A table for any count of CUs may have been tuned on its arch's largest product. */
static bool is_too_slow(const seeker *state, tdb_device device) {
    const bool is_for_any = device.cus == 0;
    for (size_t position = 0; is_for_any && tdb_product_at(position) != NULL; position++) {
        const tdb_product *product = tdb_product_at(position);
        if (tdb_same(product->arch, device.arch) && product->cus > device.cus) {
            device.cus = product->cus;
        }
    }
    const tdb_type type = tdb_type_parse(tdb_text_of(state->own.table->type));
    if (state->print.most_tflops == 0 || device.cus == 0 || type == TDB_TYPE_UNSET) {
        return false;
    }
    tdb_problem large;
    tdb_problem_make_typical(&large, TDB_GEMM, type);
    large.gemm.m = large.gemm.n = large.gemm.k = 1 << 15;
    const double us = tdb_estimate_time(&large, (tdb_tiling){0}, &device);
    return state->print.most_tflops > PEAK_MARGIN * tdb_problem_tflops(&large, 1000 * us);
}

static int compare_ages(const tdb_device *left, const tdb_device *right) {
    return left->facts != NULL && right->facts != NULL &&
                   left->facts->family == right->facts->family
               ? TDB_ORDER(left->facts->generation, right->facts->generation)
               : 0;
}

/* Negative when the left one is more likely the original. */
static int compare_owners(const owner *left, const owner *right) {
    const tdb_device *first = &left->device;
    const tdb_device *second = &right->device;
    int order = TDB_ORDER(left->is_too_slow, right->is_too_slow);
    order = order != 0 ? order : compare_ages(first, second);
    order = order != 0 ? order : TDB_ORDER(strlen(first->arch), strlen(second->arch));
    order = order != 0 ? order : strcmp(first->arch, second->arch);
    /* A count of 0, for any, comes first, and then the larger. */
    order = order != 0 ? order : TDB_ORDER(second->cus - 1, first->cus - 1);
    return order != 0 ? order : strcmp(first->product, second->product);
}

static bool is_same_gpu(const tdb_device *left, const tdb_device *right) {
    const tdb_product *product = tdb_product_find(tdb_text_of(left->product));
    return tdb_same(left->arch, right->arch) && left->cus == right->cus &&
           (tdb_same(left->product, right->product) ||
            (product != NULL && product == tdb_product_find(tdb_text_of(right->product))));
}

static tdb_status note_original(seeker *state, const char *name) {
    tdb_arena *arena = &state->copies->arena;
    const tdb_device *device = &state->first.device;
    tdb_buffer text = {0};
    tdb_buffer_add_string(&text, device->product[0] != '\0' ? device->product : device->arch);
    if (device->product[0] == '\0' && device->cus != 0) {
        tdb_buffer_format(&text, " with %u CUs", (unsigned)device->cus);
    }
    const bool is_older = compare_ages(device, &state->own.device) < 0;
    const bool is_faster = state->own.is_too_slow && !state->first.is_too_slow;
    const tdb_copy found = {tdb_arena_copy(arena, tdb_text_of(name)), tdb_arena_take(arena, &text),
                            is_faster ? TDB_BY_SPEED : (is_older ? TDB_BY_AGE : TDB_BY_SAMENESS),
                            state->print.size, state->print.most_tflops};
    state->copy = TDB_NEW(arena, tdb_copy, 1);
    if (state->copy == NULL || found.original == NULL || found.device == NULL) {
        return TDB_FAIL_MEMORY(state->error);
    }
    *state->copy = found;
    return TDB_OK;
}

/* `arch` and `name` are the table's, unless it was read in the guise of another. */
static tdb_status consider(void *context, const tdb_table_info *table, const char *arch,
                           const char *name) {
    seeker *state = context;
    const tdb_table_info *own = state->own.table;
    tdb_fingerprint print;
    if (!tdb_same(table->type, own->type) || !tdb_same(table->operation, own->operation)) {
        return TDB_OK;
    }
    TDB_TRY(take_print(state, table, false, &print));
    if (print.outline != state->print.outline) {
        return TDB_OK;
    }
    tdb_table_info guise = *table;
    guise.arch = arch;
    owner other = {.device = tdb_device_of_table(&guise)};
    if (is_same_gpu(&other.device, &state->own.device)) {
        return TDB_OK;
    }
    if (!state->is_whole) {
        TDB_TRY(take_print(state, own, true, &state->print));
        state->is_whole = true;
        state->own.is_too_slow = is_too_slow(state, state->own.device);
        state->first = state->own;
    }
    other.is_too_slow = is_too_slow(state, other.device);
    if (compare_owners(&other, &state->first) >= 0) {
        return TDB_OK;
    }
    TDB_TRY(take_print(state, table, true, &print));
    if (print.contents != state->print.contents) {
        return TDB_OK;
    }
    state->first = other;
    return note_original(state, name);
}

static tdb_status seek(seeker *state, const tdb_db *db) {
    const tdb_table_info *table = state->own.table;
    const tdb_loaded_library *loaded = tdb_db_library(db, table->library);
    const tdb_sources *sources = state->copies->sources;
    state->index = loaded->index;
    TDB_TRY(take_print(state, table, false, &state->print));
    if (state->print.outline == 0 || state->print.size < LEAST_SIZE ||
        table->config_count < LEAST_CONFIGS) {
        return TDB_OK;
    }
    state->own.device = tdb_device_of_table(table);
    for (size_t position = 0; position < loaded->tables.count; position++) {
        const tdb_table_info *other = &loaded->tables.tables[position].info;
        TDB_TRY(other != table ? consider(state, other, other->arch, other->name) : TDB_OK);
    }
    return sources != NULL && (sources->is_lazy || sources->arch != NULL)
               ? tdb_visit_twins(state->copies->host, &sources->masters, table, consider, state,
                                 state->error)
               : TDB_OK;
}

tdb_status tdb_find_original(tdb_copies *copies, const tdb_db *db, const tdb_table_info *table,
                             const tdb_copy **copy, tdb_error *error) {
    *copy = NULL;
    if (table == NULL) {
        return TDB_OK;
    }
    const char *const words[] = {table->name, table->origin, table->variant, table->product,
                                 table->library};
    uint32_t number = 0;
    tdb_buffer_truncate(&copies->key, 0);
    for (size_t each = 0; each < TDB_COUNT(words); each++) {
        tdb_buffer_add(&copies->key, words[each], strlen(words[each]) + 1);
    }
    tdb_buffer_add(&copies->key, &table->cus, sizeof table->cus);
    TDB_TRY(tdb_buffer_status(&copies->key, error));
    TDB_TRY(tdb_names_add(&copies->tables, tdb_buffer_text(&copies->key), &number, error));
    if (number == TDB_ITEM_COUNT(const void *, copies->found)) {
        seeker state = {copies, tdb_tools_find(table->library), .own.table = table, .error = error};
        const tdb_status status = seek(&state, db);
        tdb_buffer_add(&copies->found, &(const void *){state.copy}, sizeof(const void *));
        TDB_TRY(status);
    }
    TDB_TRY(tdb_buffer_status(&copies->found, error));
    *copy = TDB_ITEMS(const void *, copies->found)[number];
    return TDB_OK;
}

void tdb_copies_free(tdb_copies *copies) {
    tdb_arena_free(&copies->arena);
    tdb_names_free(&copies->tables);
    tdb_buffer_free(&copies->found);
    tdb_buffer_free(&copies->key);
}

const char *tdb_copy_evidence_name(tdb_copy_evidence evidence) {
    static const char *const names[] = {"speed", "age", "sameness"};
    return names[evidence];
}

void tdb_describe_copy(const tdb_copy *copy, tdb_buffer *text) {
    tdb_buffer_format(text, "has the same %zu entries as %s, of %s. ", copy->size, copy->original,
                      copy->device);
    if (copy->evidence == TDB_BY_SPEED) {
        tdb_buffer_format(text, "It is a copy: its rows claim %.0f TFLOP/s, past this GPU's peak",
                          copy->most_tflops);
    } else if (copy->evidence == TDB_BY_AGE) {
        tdb_buffer_add_string(text, "That GPU is older, so this is probably the copy");
    } else {
        tdb_buffer_add_string(text, "One is a copy, but only their sameness is known");
    }
}

void tdb_write_copy_json(const tdb_copy *copy, tdb_buffer *out) {
    if (copy != NULL) {
        tdb_json_string(out, "copy_of", copy->original);
        tdb_json_string(out, "copy_evidence", tdb_copy_evidence_name(copy->evidence));
    }
}
