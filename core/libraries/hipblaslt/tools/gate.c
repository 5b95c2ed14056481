/* Derives an installed table's header from its gate, so that it is named and listed as any other.
 */
#include "libraries/hipblaslt/tools/gate.h"

static int64_t value_of(const uint8_t *row) {
    return (int64_t)tdb_load_u64(row + 2);
}

bool tdb_has_condition(tdb_bytes rows, const uint8_t *row) {
    for (size_t offset = 0; offset < rows.size; offset += tdb_condition_size(rows.bytes + offset)) {
        if (memcmp(rows.bytes + offset, row, TDB_CONDITION_SIZE) == 0) {
            return true;
        }
    }
    return false;
}

bool tdb_find_condition(tdb_bytes rows, unsigned kind, int64_t *value) {
    for (size_t offset = 0; offset < rows.size; offset += tdb_condition_size(rows.bytes + offset)) {
        if (rows.bytes[offset] == kind) {
            *value = value_of(rows.bytes + offset);
            return true;
        }
    }
    return false;
}

bool tdb_gate_is_shut(tdb_bytes gate, tdb_text arch) {
    int64_t value = 0;
    return (tdb_find_condition(gate, TDB_CONSTANT, &value) && value == 0) ||
           (arch.length > 0 && tdb_find_condition(gate, TDB_ARCH_IS, &value) &&
            value != tdb_arch_key(arch));
}

static void note_mode(tdb_logic_draft *draft, tdb_mode mode) {
    static const char *const endings[TDB_MODE_COUNT] = {
        [TDB_MODE_APU] = "_APU",
        [TDB_MODE_STOCHASTIC_ROUNDING] = "_SR",
        [TDB_MODE_ALTERNATE_ROUNDING] = "_Rnz",
        [TDB_MODE_CU_EFFICIENCY] = "_CUEfficiency",
        [TDB_MODE_GRID_TABLES] = "_ExperimentalGrid",
        [TDB_MODE_DECISION_TREES] = "_ExperimentalDTree",
        [TDB_MODE_NETWORKS] = "_ExperimentalMLP",
    };
    uint8_t *purpose = &draft->header.purpose;
    if (mode == TDB_MODE_STREAM_K_TABLES || mode == TDB_MODE_ALTERNATE_FP16) {
        *purpose = mode == TDB_MODE_STREAM_K_TABLES ? TDB_FOR_STREAM_K : TDB_FOR_ALTERNATE_FP16;
    } else if (endings[mode] != NULL) {
        tdb_buffer_add_string(&draft->name_ending, endings[mode]);
        *purpose =
            *purpose == TDB_FOR_ANY_CALL && mode != TDB_MODE_APU ? TDB_FOR_SOME_CALLS : *purpose;
    }
}

/* `given` has a bit for each trait that a condition gave. */
static void fill_in_traits(uint8_t *traits, uint64_t given) {
    const uint8_t type = traits[TDB_TRAIT_TYPE_A];
    if ((given >> TDB_TRAIT_MULTIPLY_A & 1) == 0) {
        traits[TDB_TRAIT_MULTIPLY_A] = type;
        traits[TDB_TRAIT_MULTIPLY_B] = traits[TDB_TRAIT_TYPE_B];
    }
    const uint8_t wide_sum = type == TDB_I8 ? TDB_I32 : TDB_F32;
    traits[TDB_TRAIT_COMPUTE] = traits[TDB_TRAIT_WIDE_SUM] ? wide_sum : type;
    if (!traits[TDB_TRAIT_ACTIVATION]) {
        traits[TDB_TRAIT_ACTIVATION_COMPUTE] = 0;
    }
    if (!traits[TDB_TRAIT_AUX]) {
        traits[TDB_TRAIT_AUX_TYPE] = 0;
    }
}

static void describe_bias(tdb_bytes gate, tdb_logic_header *header) {
    int64_t types = UINT32_MAX;
    int64_t sources = 1;
    tdb_find_condition(gate, TDB_BIAS_TYPE_IN, &types);
    tdb_find_condition(gate, TDB_BIAS_SOURCE_IN, &sources);
    tdb_store_u32(header->bias_types, (uint32_t)types);
    header->traits[TDB_TRAIT_BIAS_SOURCE] =
        sources == 2 || sources == 4 ? (uint8_t)(sources / 2) : 0;
}

bool tdb_describe_gate(tdb_logic_draft *draft) {
    const uint64_t needed = (1U << TDB_TRAIT_TYPE_C) - 1;
    const tdb_bytes gate = tdb_rows_of(&draft->gate);
    uint8_t *traits = draft->header.traits;
    uint64_t given = 0;
    for (size_t offset = 0; offset < gate.size; offset += tdb_condition_size(gate.bytes + offset)) {
        const uint8_t *row = gate.bytes + offset;
        if (row[0] == TDB_TRAIT_SERVES) {
            traits[row[1]] = row[2];
            given |= (uint64_t)1 << row[1];
        } else if (row[0] == TDB_MODE_IS && value_of(row) != 0) {
            note_mode(draft, row[1]);
        }
    }
    fill_in_traits(traits, given);
    if (traits[TDB_TRAIT_BIAS]) {
        describe_bias(gate, &draft->header);
    }
    return (given & needed) == needed;
}
