/* Reads and writes the file that ROCBLAS_TENSILE_GEMM_OVERRIDE_PATH names. */
#include <inttypes.h>

#include "libraries/hipblaslt/tools/override_formats.h"
#include "libraries/hipblaslt/tools/placing.h"
#include "model/type.h"
#include "workloads/blas/bench_writer.h"

#define HEADER                                                                                     \
    "transA,transB,M,N,batch_count,K,alpha,beta,lda,ldb,ldc,stride_a,stride_b,stride_c,"           \
    "input_type,output_type,compute_type,solution_index\n"

enum {
    FIRST_SIZE = 2,
    BETA = 7,
    FIRST_LEADING,
    FIRST_STRIDE = 11,
    SHORT_COUNT = 15,
    LONG_COUNT = 18,
    TYPES_FROM_END = 4,
};

static const char *const betas[] = {[TDB_FACTOR_ONE] = "1",
                                    [TDB_FACTOR_MINUS_ONE] = "-1",
                                    [TDB_FACTOR_OTHER] = "2",
                                    [TDB_FACTOR_ZERO] = "0"};

static bool read_signed_real(tdb_text field, double *value) {
    field = tdb_text_trim(field);
    const bool is_negative = tdb_text_starts_with(field, "-");
    const bool is_read = tdb_text_to_real(tdb_text_from(field, is_negative), value);
    *value = is_negative ? -*value : *value;
    return is_read;
}

static bool read_beta(tdb_text field, tdb_override_key *key) {
    double beta = 0;
    double known = 0;
    const bool is_number = read_signed_real(field, &beta);
    for (key->beta = 0; is_number && key->beta < TDB_COUNT(betas); key->beta++) {
        if (read_signed_real(tdb_text_of(betas[key->beta]), &known) && known == beta) {
            return true;
        }
    }
    return false;
}

static bool read_numbers(const tdb_text *fields, size_t count, uint8_t (*places)[8]) {
    bool are_read = true;
    for (size_t position = 0; position < count; position++) {
        are_read &= tdb_read_key_number(fields[position], places[position]);
    }
    return are_read;
}

static void pack_strides(tdb_override_key *key) {
    const int64_t m = tdb_key_number(key->sizes[TDB_LOGIC_M]);
    const int64_t n = tdb_key_number(key->sizes[TDB_LOGIC_N]);
    const int64_t k = tdb_key_number(key->sizes[TDB_LOGIC_K]);
    const int64_t columns[] = {key->operations[0] ? m : k, key->operations[1] ? k : n, n};
    for (size_t matrix = 0; matrix < TDB_COUNT(columns); matrix++) {
        tdb_store_key_number(key->strides[matrix],
                             tdb_product_of(tdb_key_number(key->leading[matrix]), columns[matrix]));
    }
}

static void imply_strides(tdb_override_key *key) {
    if (tdb_key_number(key->sizes[TDB_LOGIC_BATCH]) > 1) {
        pack_strides(key);
        return;
    }
    for (size_t matrix = 0; matrix < TDB_COUNT(key->strides); matrix++) {
        tdb_store_key_number(key->strides[matrix], 1);
    }
}

static bool read_types(const tdb_text *fields, tdb_override_key *key) {
    const tdb_type input = tdb_read_blas_type(fields[0]);
    const tdb_type output = tdb_read_blas_type(fields[1]);
    const tdb_type compute = tdb_read_blas_type(fields[2]);
    key->types[TDB_MATRIX_A] = (uint8_t)input;
    key->types[TDB_MATRIX_B] = (uint8_t)input;
    key->types[TDB_MATRIX_C] = (uint8_t)output;
    key->compute = tdb_type_bits(compute) > tdb_type_bits(input);
    return input != TDB_TYPE_UNSET && output != TDB_TYPE_UNSET && compute != TDB_TYPE_UNSET;
}

/* Returns what is wrong with the row, or NULL. */
static const char *read_key(const tdb_fields *fields, tdb_override_key *key, int64_t *solution) {
    const tdb_text *items = fields->items;
    if (fields->count != SHORT_COUNT && fields->count != LONG_COUNT) {
        return "has neither 15 nor 18 fields";
    }
    if (!read_numbers(items + FIRST_SIZE, TDB_COUNT(key->sizes), key->sizes) ||
        !read_numbers(items + FIRST_LEADING, TDB_COUNT(key->leading), key->leading) ||
        !read_numbers(items + FIRST_STRIDE, fields->count - SHORT_COUNT, key->strides) ||
        !tdb_read_field_number(items[fields->count - 1], false, solution)) {
        return "has a field that is no whole number";
    }
    if (!read_types(items + fields->count - TYPES_FROM_END, key)) {
        return "has a type that is not spelled as f16_r is";
    }
    return *solution > 0 ? NULL : "has a solution that is not above 0, as the file counts them";
}

static tdb_status read_row(tdb_override_draft *draft, tdb_text line) {
    tdb_fields fields;
    tdb_split_fields(line, &fields);
    tdb_override_key key = {0};
    int64_t solution = 0;
    const char *fault = read_key(&fields, &key, &solution);
    if (fault != NULL) {
        TDB_NOTE_LINE(draft, &tdb_ignored_row, "rocBLAS drops the row, which %s", fault);
        return TDB_OK;
    }
    if (!read_beta(fields.items[BETA], &key)) {
        TDB_NOTE_LINE(draft, &tdb_unmatchable_key,
                      "no call matches a beta of '%.*s': any but 0, 1 and -1 is looked up as 2",
                      TDB_SHOWN(fields.items[BETA]));
        return TDB_OK;
    }
    tdb_read_key_transposes(draft, fields.items, &key);
    if (fields.count == SHORT_COUNT) {
        imply_strides(&key);
    }
    return tdb_add_override_row(draft, &key, TDB_RUN_BY_ROCBLAS, solution);
}

tdb_status tdb_read_rocblas_overrides(tdb_override_draft *draft) {
    draft->last_row_wins = true;
    for (tdb_text line; tdb_take_override_line(draft, &line);) {
        line = tdb_without_indent(line);
        if (line.length > 0 && !tdb_text_contains(line, "transA")) {
            TDB_TRY(read_row(draft, line));
        } else if (tdb_text_contains(tdb_text_trim(line), "\r")) {
            TDB_NOTE_LINE(draft, &tdb_wrong_line_ends,
                          "rocBLAS takes rows that end in a carriage return alone for one line");
        }
    }
    return TDB_OK;
}

static void write_numbers(const uint8_t (*places)[8], size_t count, tdb_buffer *out) {
    for (size_t position = 0; position < count; position++) {
        tdb_buffer_format(out, "%" PRId64 ",", tdb_key_number(places[position]));
    }
}

static tdb_status write_row(tdb_placing *placing, const tdb_placed_winner *placed,
                            const tdb_override_key *key) {
    tdb_buffer *out = placing->state;
    bool is_new = false;
    TDB_TRY(tdb_claim_key(placing, placed, (tdb_text){(const char *)key, sizeof *key}, &is_new));
    if (!is_new) {
        return TDB_OK;
    }
    tdb_buffer_format(out, "%c,%c,", "NT"[key->operations[0]], "NT"[key->operations[1]]);
    write_numbers(key->sizes, TDB_COUNT(key->sizes), out);
    tdb_buffer_format(out, "1,%s,", betas[key->beta]);
    write_numbers(key->leading, TDB_COUNT(key->leading), out);
    write_numbers(key->strides, TDB_COUNT(key->strides), out);
    tdb_buffer_format(out, "%s,%s,%s,%" PRId64 "\n", tdb_spell_blas_type(key->types[TDB_MATRIX_A]),
                      tdb_spell_blas_type(key->types[TDB_MATRIX_C]),
                      tdb_spell_blas_type(placed->request.traits[TDB_TRAIT_COMPUTE]),
                      placed->index + 1);
    return TDB_OK;
}

/* One problem comes through several entry points, and each passes strides of its own. */
static tdb_status write_for_other_entries(tdb_placing *placing, const tdb_placed_winner *placed,
                                          tdb_override_key key) {
    const tdb_gemm *gemm = &placed->winner->problem.gemm;
    const bool has_typed_entry = !key.compute && key.types[TDB_MATRIX_A] == key.types[TDB_MATRIX_C];
    if (has_typed_entry && (gemm->g == 1 || gemm->blas.pointer_array)) {
        memset(key.strides, 0, sizeof key.strides);
        TDB_TRY(write_row(placing, placed, &key));
    }
    if (gemm->g == 1 && !gemm->blas.pointer_array) {
        pack_strides(&key);
        TDB_TRY(write_row(placing, placed, &key));
    }
    placing->left_out = NULL;
    return TDB_OK;
}

static tdb_status write_winner(tdb_placing *placing, const tdb_placed_winner *placed) {
    tdb_override_key key;
    tdb_make_override_key(TDB_ROCBLAS_OVERRIDES, &placed->request, &key);
    if (key.types[TDB_MATRIX_A] != key.types[TDB_MATRIX_B] ||
        placed->request.size[TDB_LOGIC_K] == 0) {
        placing->left_out = "the file has no key for such a call";
        return TDB_OK;
    }
    TDB_TRY(write_row(placing, placed, &key));
    return placing->left_out == NULL ? write_for_other_entries(placing, placed, key) : TDB_OK;
}

tdb_status tdb_write_rocblas_overrides(const tdb_winner_job *job, tdb_buffer *out) {
    tdb_buffer_add_string(out, HEADER);
    return tdb_place_winners(
        &(tdb_placing){job, tdb_hipblaslt_policy(true), .write = write_winner, .state = out});
}
