/* Derives a conjugated logic file from a transposed one. */
#include "libraries/hipblaslt/tools/conjugates.h"

#include "libraries/hipblaslt/tools/solutions.h"
#include "support/hash.h"

static const struct {
    const char *transpose_key;
    const char *conjugate_key;
    const char *in_names;
} sides[] = {
    {"TransposeA", "ComplexConjugateA", "_Alik_"},
    {"TransposeB", "ComplexConjugateB", "_Bjlk_"},
};

static const char *const overridden[] = {"ClusterLocalRead", "UseSgprForGRO", "_UseSgprForGRO"};

#define NAME_KEYS "SolutionNameMin KernelNameMin BaseName"

tdb_status tdb_logic_operands(const tdb_logic *logic, unsigned *transposed, unsigned *conjugated,
                              tdb_error *error) {
    const tdb_node *type = tdb_node_get(logic->problem_type, "DataType");
    if (type == NULL || !tdb_text_names(type->text, "2 3 c z")) {
        return TDB_FAIL_AT(logic, type != NULL ? type : logic->problem_type, error,
                           "DataType is not complex, so there is nothing to conjugate");
    }
    if (logic->problem_type->is_alias) {
        return TDB_FAIL_AT(logic, logic->problem_type, error,
                           "ProblemType is an alias. Write it out");
    }
    *transposed = *conjugated = 0;
    for (unsigned side = 0; side < TDB_COUNT(sides); side++) {
        bool is_transposed = 1U << side == TDB_OPERAND_B;
        bool is_conjugated = false;
        TDB_TRY(tdb_logic_flag(logic, logic->problem_type, sides[side].transpose_key,
                               &is_transposed, error));
        TDB_TRY(tdb_logic_flag(logic, logic->problem_type, sides[side].conjugate_key,
                               &is_conjugated, error));
        *transposed |= (unsigned)is_transposed << side;
        *conjugated |= (unsigned)is_conjugated << side;
    }
    return TDB_OK;
}

bool tdb_conjugate_name(tdb_text name, unsigned operands, tdb_buffer *out) {
    bool has_all = true;
    for (unsigned side = 0; side < TDB_COUNT(sides); side++) {
        const size_t start = tdb_text_find(name, sides[side].in_names);
        if ((operands >> side & 1) != 0 && start < name.length) {
            const size_t end = start + strlen(sides[side].in_names) - 1;
            tdb_buffer_add(out, name.start, end);
            tdb_buffer_add_letter(out, 'C');
            name = tdb_text_from(name, end);
        } else {
            has_all &= (operands >> side & 1) == 0;
        }
    }
    tdb_buffer_add_text(out, name);
    return has_all;
}

/* An alias changes with its anchor. */
static bool can_edit(const tdb_node *mapping) {
    return tdb_node_is(mapping, TDB_NODE_MAPPING) && !mapping->is_alias && mapping->count > 0;
}

static void conjugate_type(const tdb_logic *logic, const tdb_node *type, unsigned operands,
                           tdb_edits *edits) {
    for (unsigned side = 0; can_edit(type) && side < TDB_COUNT(sides); side++) {
        if ((operands >> side & 1) != 0) {
            tdb_yaml_set(edits, logic->text, type, sides[side].conjugate_key, tdb_text_of("true"),
                         NULL);
        }
    }
}

static void conjugate_solution(const tdb_logic *logic, const tdb_node *solution, unsigned operands,
                               tdb_edits *edits) {
    for (size_t child = 0; can_edit(solution) && child < solution->count; child += 2) {
        const tdb_text key = solution->children[child].text;
        const tdb_node *value = &solution->children[child + 1];
        if (tdb_text_is(key, "ProblemType")) {
            conjugate_type(logic, value, operands, edits);
        } else if (value->kind == TDB_NODE_SCALAR && tdb_text_names(key, NAME_KEYS)) {
            tdb_conjugate_name(value->source, operands, tdb_edits_replace(edits, value->source));
        }
    }
}

void tdb_conjugate(const tdb_logic *logic, unsigned operands, tdb_edits *edits) {
    conjugate_type(logic, logic->problem_type, operands, edits);
    conjugate_solution(logic, logic->defaults, operands, edits);
    for (size_t position = 0; position < logic->solutions->count; position++) {
        conjugate_solution(logic, &logic->solutions->children[position], operands, edits);
    }
}

static bool identifies(tdb_text key) {
    for (size_t position = 0; position < TDB_COUNT(overridden); position++) {
        if (tdb_text_is(key, overridden[position])) {
            return false;
        }
    }
    return !tdb_is_label_key(key);
}

static bool has_key(const tdb_node *mapping, const tdb_node *key) {
    for (size_t child = 0; mapping != NULL && child < mapping->count; child += 2) {
        if (mapping->children[child].hash == key->hash) {
            return true;
        }
    }
    return false;
}

static uint64_t hash_of_entries(const tdb_node *mapping, const tdb_node *overriding) {
    uint64_t hash = 0;
    for (size_t child = 0; mapping != NULL && child < mapping->count; child += 2) {
        const tdb_node *key = &mapping->children[child];
        hash += identifies(key->text) && !has_key(overriding, key)
                    ? tdb_hash_pair(key->hash, key[1].hash)
                    : 0;
    }
    return hash;
}

/* The solution's other parameters, and then its three overridden ones. */
typedef struct {
    uint64_t hashes[2];
} solution_key;

static solution_key key_of(const tdb_logic *logic, const tdb_node *solution) {
    solution_key key = {
        {hash_of_entries(solution, NULL) + hash_of_entries(logic->defaults, solution)}};
    for (size_t position = 0; position < TDB_COUNT(overridden); position++) {
        const tdb_node *value = tdb_logic_parameter(logic, solution, overridden[position]);
        key.hashes[1] = tdb_hash_pair(key.hashes[1], value != NULL ? value->hash : 0);
    }
    return key;
}

static tdb_text key_text(const solution_key *key, size_t hash_count) {
    return (tdb_text){(const char *)key->hashes, hash_count * sizeof *key->hashes};
}

static tdb_status remember(tdb_overrides *overrides, tdb_text key, uint32_t position,
                           tdb_error *error) {
    bool is_new = false;
    TDB_TRY(tdb_names_add_new(&overrides->keys, key, &is_new, error));
    tdb_buffer_add(&overrides->positions, &position, is_new ? sizeof position : 0);
    return tdb_buffer_status(&overrides->positions, error);
}

/* Solutions that differ only in the three are told apart by their values in the TT file. */
tdb_status tdb_overrides_learn(tdb_overrides *overrides, const tdb_logic *transposed,
                               const tdb_logic *conjugated, tdb_error *error) {
    overrides->conjugated = conjugated;
    for (uint32_t position = 0; position < conjugated->solutions->count; position++) {
        const solution_key after = key_of(conjugated, &conjugated->solutions->children[position]);
        const tdb_node *twin = tdb_node_at(transposed->solutions, position);
        const solution_key before = key_of(transposed, twin);
        TDB_TRY(remember(overrides, key_text(&after, 1), position, error));
        if (twin != NULL && before.hashes[0] == after.hashes[0]) {
            TDB_TRY(remember(overrides, key_text(&before, 2), position, error));
        }
    }
    return TDB_OK;
}

tdb_override_result tdb_overrides_apply(const tdb_overrides *overrides, const tdb_logic *logic,
                                        const tdb_node *solution, tdb_edits *edits) {
    const solution_key key = key_of(logic, solution);
    uint32_t number = tdb_names_find(&overrides->keys, key_text(&key, 2));
    number = number != TDB_NO_NAME ? number : tdb_names_find(&overrides->keys, key_text(&key, 1));
    if (number == TDB_NO_NAME || !can_edit(solution)) {
        return TDB_OVERRIDE_UNMATCHED;
    }
    const tdb_logic *reference = overrides->conjugated;
    const tdb_node *model =
        &reference->solutions->children[TDB_ITEMS(uint32_t, overrides->positions)[number]];
    tdb_override_result result = TDB_OVERRIDE_UNNEEDED;
    for (size_t position = 0; position < TDB_COUNT(overridden); position++) {
        const tdb_node *wanted = tdb_logic_parameter(reference, model, overridden[position]);
        const tdb_node *present = tdb_logic_parameter(logic, solution, overridden[position]);
        int64_t value = 0;
        bool flag = false;
        if (wanted != NULL && (present == NULL || present->hash != wanted->hash) &&
            (tdb_text_to_integer(wanted->text, &value) || tdb_text_to_flag(wanted->text, &flag))) {
            tdb_yaml_set(edits, logic->text, solution, overridden[position], wanted->text, NULL);
            result = TDB_OVERRIDE_APPLIED;
        }
    }
    return result;
}

void tdb_overrides_free(tdb_overrides *overrides) {
    tdb_names_free(&overrides->keys);
    tdb_buffer_free(&overrides->positions);
}
