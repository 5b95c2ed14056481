/* Chooses the configs of each phase of a greedy search. */
#include "search/greedy.h"

#include <stdlib.h>

#include "job/viewing.h"
#include "support/hash.h"

enum {
    MAX_DRAWS_PER_TILE = 50,
    DRAWN_SHARE = 3, /* phase 1 takes one in this many of a tile's representatives */
    LEADING_TILES = 4,
    LEADING_FAMILIES = 8,
};

typedef struct {
    uint64_t tile;
    uint64_t family;
    uint64_t distance; /* how many fine parameters are off their defaults */
    uint64_t lot;      /* a random number that is the same for every problem, as compiled code is */
    uint32_t number;
    bool represents;
    double ns; /* 0 unless the search has timed it */
} member;

static const tdb_parameter rocmlir_fine[] = {
    {"outputSwizzle", .default_value = 2, .role = TDB_ROLE_FINE},
    {"wavesPerEU", .default_value = 0, .role = TDB_ROLE_FINE},
    {"gridGroupSize", .default_value = 0, .role = TDB_ROLE_FINE},
};

/* NULL for a field with no role. */
static const tdb_parameter *find_parameter(const tdb_kernel *kernel, const char *name) {
    const tdb_parameter *parameters = kernel != NULL ? kernel->parameters : rocmlir_fine;
    const size_t count = kernel != NULL ? kernel->parameter_count : TDB_COUNT(rocmlir_fine);
    for (const tdb_parameter *parameter = parameters; parameter < parameters + count; parameter++) {
        if (parameter->role != TDB_ROLE_INNER && tdb_same(parameter->name, name)) {
            return parameter;
        }
    }
    return NULL;
}

static uint64_t mix(uint64_t hash, int64_t value) {
    return tdb_hash_pair(hash, (uint64_t)value);
}

/* Where no parameter is marked as the tile's, the names of the fields tell. */
static member classify(const tdb_job *job, tdb_text config) {
    tdb_config_view view;
    tdb_view_candidate(job, config, &view);
    member found = {.lot = tdb_hash(config.start, config.length)};
    bool has_fine = false;
    for (const tdb_config_field *field = view.fields; field < view.fields + view.field_count;
         field++) {
        const tdb_parameter *parameter = find_parameter(job->kernel, field->name);
        if (parameter != NULL && parameter->role == TDB_ROLE_FINE) {
            has_fine = true;
            found.distance += field->value != parameter->default_value;
            continue;
        }
        found.family = mix(found.family, field->value);
        found.tile = parameter != NULL ? mix(found.tile, field->value) : found.tile;
    }
    found.tile = found.tile != 0 ? found.tile : mix(mix(0, view.tiling.m), view.tiling.n);
    found.family = has_fine ? found.family : found.lot;
    return found;
}

static int compare_by_family(const void *left, const void *right) {
    const member *first = left;
    const member *second = right;
    int order = TDB_ORDER(first->family, second->family);
    order = order != 0 ? order : TDB_ORDER(first->distance, second->distance);
    return order != 0 ? order : TDB_ORDER(first->number, second->number);
}

/* Within a tile, representatives come first, in the order of their lots. */
static int compare_by_tile(const void *left, const void *right) {
    const member *first = left;
    const member *second = right;
    int order = TDB_ORDER(first->tile, second->tile);
    order = order != 0 ? order : TDB_ORDER(second->represents, first->represents);
    order = order != 0 ? order : TDB_ORDER(first->lot, second->lot);
    return order != 0 ? order : TDB_ORDER(first->number, second->number);
}

static void draw(const member *members, size_t count, bool *wanted) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t representatives = 0;
        for (; end < count && members[end].tile == members[first].tile; end++) {
            representatives += members[end].represents;
        }
        const size_t draws = (representatives + DRAWN_SHARE - 1) / DRAWN_SHARE;
        for (size_t drawn = 0; drawn < draws && drawn < MAX_DRAWS_PER_TILE; drawn++) {
            wanted[members[first + drawn].number] = true;
        }
    }
}

/* Takes the group of the fastest member whose group is not taken yet. False when there is none. */
static bool take_leading_group(member *members, size_t count, bool whole_tile, bool *wanted) {
    const member *fastest = NULL;
    for (const member *each = members; each < members + count; each++) {
        fastest = each->ns > 0 && (fastest == NULL || each->ns < fastest->ns) ? each : fastest;
    }
    for (member *each = members; fastest != NULL && each < members + count; each++) {
        if (whole_tile ? each->tile == fastest->tile : each->family == fastest->family) {
            wanted[each->number] |= each->represents || !whole_tile;
            each->ns = 0;
        }
    }
    return fastest != NULL;
}

static void choose(member *members, size_t count, int phase, bool *wanted) {
    qsort(members, count, sizeof *members, compare_by_family);
    for (size_t position = 0; position < count; position++) {
        members[position].represents =
            position == 0 || members[position].family != members[position - 1].family;
    }
    qsort(members, count, sizeof *members, compare_by_tile);
    if (phase == 1) {
        draw(members, count, wanted);
        return;
    }
    bool found = false;
    for (int group = 0; group < (phase == 2 ? LEADING_TILES : LEADING_FAMILIES); group++) {
        found |= take_leading_group(members, count, phase == 2, wanted);
    }
    /* When nothing has run so far, anything else may. */
    for (size_t position = 0; !found && position < count; position++) {
        wanted[members[position].number] = members[position].represents || phase != 2;
    }
}

tdb_status tdb_greedy_choose(const tdb_job *job, const tdb_names *pool, const tdb_ledger *ledger,
                             int phase, tdb_space *chosen) {
    tdb_arena arena = {0};
    member *members = TDB_NEW(&arena, member, pool->count);
    bool *wanted = TDB_NEW(&arena, bool, pool->count);
    tdb_status status = members && wanted ? TDB_OK : TDB_FAIL_MEMORY(job->run->error);
    for (uint32_t number = 0; status == TDB_OK && number < pool->count; number++) {
        const uint32_t entry = tdb_names_find(&ledger->configs, tdb_names_at(pool, number));
        const tdb_trial *trial = entry != TDB_NO_NAME ? tdb_ledger_trial(ledger, entry) : NULL;
        members[number] = classify(job, tdb_names_at(pool, number));
        members[number].number = number;
        members[number].ns = trial != NULL && trial->is_searched ? trial->first_ns : 0;
    }
    if (status == TDB_OK) {
        choose(members, pool->count, phase, wanted);
    }
    for (uint32_t number = 0; status == TDB_OK && number < pool->count; number++) {
        status = wanted[number] ? tdb_space_add(chosen, tdb_names_at(pool, number), job->run->error)
                                : TDB_OK;
    }
    tdb_arena_free(&arena);
    return status;
}
