/* Key resolution, against a slow reference on seeded random sets of keys. */
#include <stdio.h>
#include <stdlib.h>

#include "support/fixture.h"

enum {
    KEY_SIZE = 64,
    MOST_KEYS = 60,
};

static const char *const archs[] = {"gfx803",   "gfx900",    "gfx908",  "gfx909",  "gfx90a",
                                    "gfx942",   "gfx949",    "gfx950",  "gfx9",    "gfx11",
                                    "gfx1000",  "gfx1100",   "gfx1102", "gfx1103", "gfx1201",
                                    "gfx11000", "gfx110001", "gfx2500"};
static const char *const types[] = {"f32", "f16", "bf16", "i8"};
static const struct {
    const char *name, *sizes;
    bool fused;
} operations[] = {
    {"gemm", "m=1 n=1 k=1", false},
    {"conv", "n=1 c=1 h=1 w=1 k=1 y=1 x=1", false},
    {"attention", "seq_len=1 head_dim=1", true},
    {"gemmelementwisegemm", "m=1 n=1 k=1 o=1", true},
};

typedef struct {
    char keys[MOST_KEYS][KEY_SIZE];
    size_t count;
} key_set;

static size_t shared_prefix(const char *left, const char *right) {
    size_t length = 0;
    while (left[length] != '\0' && left[length] == right[length]) {
        length++;
    }
    return length;
}

static const char *closest(const key_set *relatives, const char *target) {
    const char *before = NULL;
    const char *after = NULL;
    for (size_t position = 0; position < relatives->count; position++) {
        const char *key = relatives->keys[position];
        if (strcmp(key, target) < 0) {
            before = before == NULL || strcmp(key, before) > 0 ? key : before;
        } else {
            after = after == NULL || strcmp(key, after) < 0 ? key : after;
        }
    }
    if (before == NULL || after == NULL) {
        return before ? before : after;
    }
    return shared_prefix(before, target) > shared_prefix(after, target) ? before : after;
}

static char section_of(const char *key) {
    if (strstr(key, "attention") || strstr(key, "elementwise")) {
        return 'G';
    }
    return strncmp(key, "gfx1", 4) == 0 && strstr(key, "_f32") ? 'N' : 'A';
}

/* `section` is 0 for narrowing. */
static const char *search(const key_set *all, char section, const char *family,
                          const char *target) {
    static key_set relatives;
    const char *ending = strchr(target, '_');
    relatives.count = 0;
    for (size_t position = 0; position < all->count; position++) {
        const tdb_text key = tdb_text_of(all->keys[position]);
        const bool ends =
            tdb_text_ends_with(key, ending) || (section != 0 && key.length < strlen(ending));
        if (ends && tdb_text_starts_with(key, family) &&
            (section == 0 || section == section_of(key.start))) {
            tdb_text_copy(key, relatives.keys[relatives.count++], KEY_SIZE);
        }
    }
    return closest(&relatives, target);
}

static const char *reference(const key_set *all, bool monolith, bool accel, const char *arch,
                             size_t operation, const char *type) {
    char target[KEY_SIZE];
    char family[5];
    const bool fused = operations[operation].fused;
    snprintf(target, sizeof target, "%s_%s_%s", arch, operations[operation].name,
             accel || (monolith && fused) ? type : "f32");
    snprintf(family, sizeof family, "%.4s", arch);
    if (monolith) {
        return fused || accel ? search(all, fused ? 'G' : 'A', family, target)
                              : search(all, 'N', "gfx", target);
    }
    const char *found = search(all, 0, accel ? family : "gfx1", target);
    if (found != NULL || !accel || !tdb_same(type, "bf16")) {
        return found;
    }
    snprintf(target, sizeof target, "%s_%s_f16", arch, operations[operation].name);
    return search(all, 0, family, target);
}

static const tdb_db *load_random_keys(uint64_t *seed, key_set *all) {
    tdb_buffer text = {0};
    all->count = 1 + random_below(seed, MOST_KEYS);
    for (size_t position = 0; position < all->count; position++) {
        const char *arch = RANDOM_ITEM(seed, archs);
        const char *operation = RANDOM_ITEM(seed, operations).name;
        snprintf(all->keys[position], KEY_SIZE, "%s_%s_%s", arch, operation,
                 RANDOM_ITEM(seed, types));
        fixture_add_shard(&text, all->keys[position], "v3:64,32,32,8,2,2,1,1,2");
    }
    const tdb_db *db = fixture_load(text.bytes, NULL);
    tdb_buffer_free(&text);
    return db;
}

static void check_random_query(uint64_t *seed, const tdb_db *db, const key_set *all) {
    const char *arch = RANDOM_ITEM(seed, archs);
    const char *type = RANDOM_ITEM(seed, types);
    const size_t operation = random_below(seed, TDB_COUNT(operations));
    const bool monolith = random_below(seed, 2);
    const bool accel = random_below(seed, 4) != 0;
    char problem[128];
    snprintf(problem, sizeof problem, "%s %s %s", operations[operation].name, type,
             operations[operation].sizes);
    const tdb_query query = {.policy = monolith ? "monolith" : "narrowing",
                             .rocmlir.accel = accel ? TDB_YES : TDB_NO};
    const tdb_answer *answer = fixture_pick(db, arch, problem, query);
    const char *expected = reference(all, monolith, accel, arch, operation, type);
    CHECK_THAT(tdb_same(answer->table ? answer->table->name : "-", expected ? expected : "-"),
               "%s on %s, expected %s:\n%s", problem, arch, expected ? expected : "-",
               fixture_trail(answer));
}

int main(void) {
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        key_set all;
        const tdb_db *db = load_random_keys(&seed, &all);
        for (int query = 0; query < 150; query++) {
            check_random_query(&seed, db, &all);
        }
    }
    return check_finish();
}
