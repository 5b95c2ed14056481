/* Validates a stored predictor. */
#include "libraries/best/lookup/predictor.h"

#define LARGEST_NUMBER 1e6F

/* False for NaN too. */
static bool read_float(const uint8_t *bytes, float lowest, float *value) {
    *value = tdb_float_of_bits(tdb_load_u32(bytes));
    return *value >= lowest && *value <= LARGEST_NUMBER;
}

static bool read_pool(const uint8_t *rows, size_t config_count, tdb_predictor *predictor) {
    tdb_pool *pool = &predictor->pool;
    for (size_t position = 0; position < pool->count; position++) {
        const uint8_t *row = rows + position * TDB_POOL_ROW_SIZE;
        predictor->configs[position] = tdb_load_u32(row);
        if (predictor->configs[position] >= config_count ||
            !read_float(row + 4, 1, &pool->tile_m[position]) ||
            !read_float(row + 8, 1, &pool->tile_n[position]) ||
            !read_float(row + 12, 1, &pool->tile_k[position]) ||
            !read_float(row + 16, 1, &pool->split[position])) {
            return false;
        }
    }
    return true;
}

static bool examples_are_sound(const tdb_predictor *predictor, size_t problem_count) {
    for (size_t example = 0; example < predictor->example_count; example++) {
        const uint8_t *row = predictor->examples + example * predictor->example_size;
        float value = 0;
        bool sound =
            tdb_load_u32(row) < problem_count && read_float(row + 4, 0, &value) && value <= 1;
        for (size_t feature = 0; sound && feature < predictor->features.count; feature++) {
            sound =
                read_float(row + TDB_EXAMPLE_HEADER_SIZE + 4 * feature, -LARGEST_NUMBER, &value);
        }
        if (!sound) {
            return false;
        }
    }
    return true;
}

/* Moves past a leaf's members. */
static bool skip_leaf(const tdb_predictor *predictor, size_t *offset) {
    const tdb_bytes nodes = predictor->nodes;
    const size_t count = tdb_load_u16(nodes.bytes + *offset + 2);
    *offset += 4;
    if (count == 0 || count > TDB_MAX_LEAF_MEMBERS || 2 * count > nodes.size - *offset) {
        return false;
    }
    for (size_t member = 0; member < count; member++, *offset += 2) {
        if (tdb_load_u16(nodes.bytes + *offset) >= predictor->example_count) {
            return false;
        }
    }
    return true;
}

/* A tree lies in pre-order, and each split names where its right half starts. */
static bool skip_tree(const tdb_predictor *predictor, size_t *offset) {
    const tdb_bytes nodes = predictor->nodes;
    size_t pending[TDB_MAX_TREE_DEPTH];
    size_t depth = 0;
    while (nodes.size - *offset >= 4) {
        const size_t feature = tdb_load_u16(nodes.bytes + *offset);
        if (feature != TDB_LEAF) {
            if (feature >= predictor->features.count || nodes.size - *offset < TDB_NODE_SIZE ||
                depth == TDB_MAX_TREE_DEPTH) {
                return false;
            }
            pending[depth++] = tdb_load_u32(nodes.bytes + *offset + 6);
            *offset += TDB_NODE_SIZE;
            continue;
        }
        if (!skip_leaf(predictor, offset)) {
            return false;
        }
        if (depth == 0) {
            return true;
        }
        if (pending[--depth] != *offset) {
            return false;
        }
    }
    return false;
}

static bool trees_are_sound(const tdb_predictor *predictor) {
    size_t offset = 0;
    for (size_t tree = 0; tree < predictor->tree_count; tree++) {
        if (tdb_load_u32(predictor->roots + 4 * tree) != offset || !skip_tree(predictor, &offset)) {
            return false;
        }
    }
    return offset == predictor->nodes.size;
}

static bool read_header(const uint8_t *header, const tdb_model *model, tdb_predictor *predictor) {
    tdb_pool_init(&predictor->pool);
    predictor->pool.count = tdb_load_u32(header);
    predictor->features = model->features;
    predictor->example_count = tdb_load_u32(header + 8);
    predictor->tree_count = tdb_load_u32(header + 12);
    memset(predictor->weights, 0, sizeof predictor->weights);
    bool sound = predictor->pool.count >= 1 && predictor->pool.count <= TDB_MAX_POOL &&
                 tdb_load_u32(header + 4) == model->features.count &&
                 predictor->example_count <= TDB_MAX_EXAMPLES && predictor->tree_count >= 1 &&
                 predictor->tree_count <= TDB_MAX_TREES;
    for (size_t weight = 0; sound && weight < model->effect_count; weight++) {
        sound = read_float(header + TDB_PREDICTOR_COUNTS_SIZE + 4 * weight, -LARGEST_NUMBER,
                           &predictor->weights[model->effects[weight]]);
    }
    return sound;
}

bool tdb_predictor_open(tdb_bytes part, tdb_bytes networks, const tdb_model *model,
                        size_t problem_count, size_t config_count, tdb_predictor *predictor) {
    const size_t header_size = TDB_PREDICTOR_COUNTS_SIZE + 4 * model->effect_count;
    if (part.size < header_size || !read_header(part.bytes, model, predictor)) {
        return false;
    }
    predictor->example_size =
        TDB_EXAMPLE_HEADER_SIZE + 4 * predictor->features.count + 2 * predictor->pool.count;
    const size_t examples = header_size + predictor->pool.count * TDB_POOL_ROW_SIZE;
    const size_t roots = examples + predictor->example_count * predictor->example_size;
    const size_t nodes = roots + 4 * predictor->tree_count;
    if (nodes > part.size) {
        return false;
    }
    predictor->examples = part.bytes + examples;
    predictor->roots = part.bytes + roots;
    predictor->nodes = (tdb_bytes){part.bytes + nodes, part.size - nodes};
    predictor->ensemble = (tdb_ensemble){0};
    const bool networks_are_sound =
        model->has_networks
            ? tdb_ensemble_open(networks, predictor->features.count, predictor->pool.count,
                                predictor->example_count, &predictor->ensemble)
            : networks.size == 0;
    return networks_are_sound && read_pool(part.bytes + header_size, config_count, predictor) &&
           examples_are_sound(predictor, problem_count) && trees_are_sound(predictor);
}
