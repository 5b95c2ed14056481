/* Spells and hashes a problem as the compiler does for its problem maps. */
#include "libraries/rocmlir/lookup/problem_key.h"

#include "support/decimal.h"
#include "support/hash.h"
#include "support/order.h"

enum {
    KEY_SIZE = 20 * (TDB_DECIMAL_SIZE + 1)
};

/* Every writer here ends its piece with '_'. */
static inline char *add_number(char *end, int64_t number) {
    end = tdb_write_decimal(end, (uint64_t)number);
    *end = '_';
    return end + 1;
}

static char *add_numbers(char *end, const int64_t *numbers, size_t count) {
    for (size_t position = 0; position < count; position++) {
        end = add_number(end, numbers[position]);
    }
    return end;
}

/* `letters` spells N, C, 0 and 1 for this tensor. The group dimension is left out. */
static char *add_layout(char *end, const char layout[8], const char *letters) {
    static const char dimensions[] = "NC01";
    for (size_t place = 0; place < 8; place++) {
        for (size_t dimension = 0; dimension < sizeof dimensions - 1; dimension++) {
            *end = letters[dimension];
            end += layout[place] == dimensions[dimension];
        }
    }
    *end++ = '_';
    return end;
}

static char *add_flags(char *end, const int64_t *flags, size_t count) {
    for (size_t position = 0; position < count; position++) {
        *end++ = flags[position] ? '1' : '0';
        *end++ = '_';
    }
    return end;
}

static char *add_gemm(char *end, const tdb_gemm *gemm) {
    const int64_t flags[] = {gemm->trans_a, gemm->trans_b};
    end = add_flags(end, flags, TDB_COUNT(flags));
    end = add_number(end, gemm->g);
    end = add_number(end, gemm->m);
    end = add_number(end, gemm->k);
    return add_number(end, gemm->n);
}

static char *add_conv(char *end, const tdb_conv *conv) {
    static const char directions[][4] = {"fwd", "bwd", "wrw"};
    const size_t length = sizeof directions[0] - 1;
    memcpy(end, directions[tdb_smaller((size_t)conv->direction, TDB_BACKWARD_WEIGHT)], length);
    end += length;
    *end++ = '_';
    end = add_layout(end, conv->filter_layout, "kcyx");
    end = add_layout(end, conv->input_layout, "nchw");
    end = add_layout(end, conv->output_layout, "nkhw");
    const int64_t numbers[] = {
        conv->n,        conv->c,       conv->h,          conv->w,          conv->k,
        conv->y,        conv->x,       conv->dilation_h, conv->dilation_w, conv->stride_h,
        conv->stride_w, conv->pad_top, conv->pad_left,
    };
    return add_numbers(end, numbers, TDB_COUNT(numbers));
}

static char *add_attention(char *end, const tdb_attention *attention) {
    /* The compiler only counts the extra inputs, so a bias alone reads as a scale. */
    const int extra_inputs = (attention->scale != 0) + (attention->bias != 0);
    const int64_t numbers[] = {
        attention->trans_q,     attention->trans_k,      attention->trans_v,
        attention->trans_o,     attention->causal,       attention->return_lse,
        attention->split_kv,    extra_inputs >= 1,       extra_inputs >= 2,
        attention->g,           attention->seq_len_q,    attention->seq_len_k,
        attention->num_heads_q, attention->num_heads_kv, attention->head_dim_qk,
        attention->head_dim_v,
    };
    return add_numbers(end, numbers, TDB_COUNT(numbers));
}

bool tdb_rocmlir_problem_hash(const tdb_problem *problem, uint64_t *hash) {
    char key[KEY_SIZE];
    const char *end = NULL;
    switch (problem->operation) {
    case TDB_GEMM:
        end = add_gemm(key, &problem->gemm);
        break;
    case TDB_CONV:
        end = add_conv(key, &problem->conv);
        break;
    case TDB_ATTENTION:
        end = add_attention(key, &problem->attention);
        break;
    default:
        return false;
    }
    *hash = tdb_hash(key, (size_t)(end - key) - 1);
    return true;
}
