/* Matches solutions by the parameters that an installed file keeps: some as numbers, and the rest
 * as the words of a name. A build makes names afresh, so the two need not be equal. */
#include "libraries/hipblaslt/tools/solution_sources.h"

#include "libraries/kernel_parameters.h"

static bool has_same_numbers(const tdb_logic_table *file, uint32_t position,
                             const tdb_placed_winner *placed) {
    static const unsigned compared[] = {TDB_SOLUTION_TILE_M,        TDB_SOLUTION_TILE_N,
                                        TDB_SOLUTION_DEPTH,         TDB_SOLUTION_WORKGROUP,
                                        TDB_SOLUTION_WORKGROUP + 1, TDB_SOLUTION_SPLIT,
                                        TDB_SOLUTION_STREAM_K};
    bool is_same = true;
    for (size_t each = 0; each < TDB_COUNT(compared); each++) {
        is_same &=
            tdb_solution_get(file->solutions.bytes, position, compared[each]) ==
            tdb_solution_get(placed->file->solutions.bytes, placed->position, compared[each]);
    }
    return is_same;
}

/* A setting is an abbreviation and a value, whose later numbers follow after '_': WG32_4_1. */
static tdb_text take_setting(tdb_text *name) {
    tdb_text setting = tdb_text_take(name, '_');
    while (name->length > 0 && tdb_is_digit(name->start[0])) {
        setting.length += 1 + tdb_text_take(name, '_').length;
    }
    return setting;
}

static tdb_text abbreviation_of(tdb_text setting) {
    size_t length = 0;
    while (length < setting.length && tdb_is_letter(setting.start[length]) &&
           tdb_upper(setting.start[length]) == setting.start[length]) {
        length++;
    }
    return (tdb_text){setting.start, length};
}

static tdb_text settings_of(const char *name) {
    const tdb_text whole = tdb_text_of(name);
    return tdb_text_from(whole, tdb_text_find(whole, "_MT"));
}

/* How many settings the names share; -1 when they give one of them different values. */
static int count_agreements(const char *installed, const char *stored) {
    int count = 0;
    for (tdb_text rest = settings_of(installed); rest.length > 0;) {
        const tdb_text setting = take_setting(&rest);
        bool is_named = false;
        bool agrees = false;
        for (tdb_text others = settings_of(stored); others.length > 0;) {
            const tdb_text other = take_setting(&others);
            is_named |= tdb_text_equal(abbreviation_of(setting), abbreviation_of(other));
            agrees |= tdb_text_equal(setting, other);
        }
        if (is_named && !agrees) {
            return -1;
        }
        count += agrees;
    }
    return count;
}

static bool is_of_same_type(const tdb_logic_table *file, const tdb_logic_table *installed) {
    static const tdb_trait compared[] = {
        TDB_TRAIT_OPERATION_A, TDB_TRAIT_OPERATION_B, TDB_TRAIT_TYPE_A,   TDB_TRAIT_TYPE_B,
        TDB_TRAIT_TYPE_D,      TDB_TRAIT_WIDE_SUM,    TDB_TRAIT_GRADIENT, TDB_TRAIT_AUX,
        TDB_TRAIT_GROUPED,     TDB_TRAIT_BIAS,        TDB_TRAIT_SCALE_AB, TDB_TRAIT_SCALE_CD,
        TDB_TRAIT_ALPHA_VECTOR};
    bool is_same =
        !file->is_installed && tdb_same(file->table->info.arch, installed->table->info.arch);
    for (size_t each = 0; each < TDB_COUNT(compared); each++) {
        is_same &= file->header.traits[compared[each]] == installed->header.traits[compared[each]];
    }
    return is_same;
}

typedef struct {
    tdb_solution_source source;
    int agreements;
    uint64_t identity;
    bool is_ambiguous;
} best_match;

static void search_file(const tdb_logic_table *file, const tdb_placed_winner *placed,
                        best_match *best) {
    const char *name = tdb_table_config(placed->file->table, placed->position);
    for (uint32_t position = 0; position < file->table->info.config_count; position++) {
        const int agreements = has_same_numbers(file, position, placed)
                                   ? count_agreements(name, tdb_table_config(file->table, position))
                                   : -1;
        uint64_t identity = 0;
        tdb_kernel_identity(file->table, position, &identity);
        if (agreements > best->agreements) {
            *best = (best_match){{&file->table->info, position}, agreements, identity, false};
        } else if (agreements == best->agreements && identity != best->identity) {
            /* The build keeps the first of the solutions that have one name. */
            best->is_ambiguous |= !tdb_same(name, tdb_table_config(file->table, position));
        }
    }
}

tdb_status tdb_find_solution_source(const tdb_db *logic, const tdb_placed_winner *placed,
                                    tdb_solution_source *source, tdb_error *error) {
    best_match best = {.agreements = -1};
    for (size_t position = 0; position < tdb_table_count(logic); position++) {
        const tdb_table *table = tdb_table_of(tdb_table_at(logic, position));
        tdb_logic_table file;
        if (tdb_same(table->info.library, TDB_HIPBLASLT) &&
            tdb_logic_table_open(table, &file, NULL) == TDB_OK &&
            is_of_same_type(&file, placed->file)) {
            search_file(&file, placed, &best);
        }
    }
    *source = best.source;
    if (best.source.table == NULL || best.is_ambiguous) {
        return TDB_FAIL(error, TDB_ERROR_INPUT,
                        "%s the parameters of solution %lld of %.200s. Give the logic files of the "
                        "version that is installed",
                        best.source.table == NULL ? "no solution in the logic files has"
                                                  : "several solutions in the logic files may have",
                        (long long)placed->winner->solution, placed->file->table->info.name);
    }
    return TDB_OK;
}
