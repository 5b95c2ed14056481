/* Fallback by hardware. */
#include "libraries/best/lookup/best.h"
#include "libraries/best/lookup/steps.h"

tdb_status tdb_offer_open(const tdb_table *table, tdb_arena *arena, tdb_offer *offer,
                          tdb_error *error) {
    const tdb_arch *facts = tdb_arch_find(table->info.arch);
    *offer = (tdb_offer){
        .table = table,
        .facts = facts,
        .type = tdb_table_type(tdb_type_parse(tdb_text_of(table->info.type))),
        .unit = facts ? facts->matrix_unit : TDB_UNIT_NONE,
    };
    offer->usable = tdb_operation_parse(tdb_text_of(table->info.operation), &offer->operation) &&
                    offer->type != TDB_TYPE_UNSET;
    if (!tdb_table_is_measured(table)) {
        return TDB_OK;
    }
    tdb_measured *measured = TDB_NEW(arena, tdb_measured, 1);
    offer->measured = measured;
    return measured ? tdb_measured_open(table, measured, error) : TDB_FAIL_MEMORY(error);
}

static bool has_own_arch(const tdb_request *request, const tdb_offer *offer) {
    return tdb_same(offer->table->info.arch, request->query->device->arch);
}

static bool has_own_type(const tdb_request *request, const tdb_offer *offer) {
    return offer->type == tdb_table_type(request->query->problem->type) &&
           offer->table->info.alias_of[0] == '\0';
}

bool tdb_best_was_timed(const tdb_request *request, const tdb_offer *offer) {
    return offer->measured != NULL && has_own_type(request, offer) && has_own_arch(request, offer);
}

static bool is_relevant(const tdb_request *request, const tdb_offer *offer) {
    const tdb_problem *problem = request->query->problem;
    return offer->usable && offer->operation == problem->operation &&
           (offer->type == tdb_table_type(problem->type) || offer->type == request->stand_in) &&
           (request->kernel == NULL || tdb_same(request->kernel, offer->table->info.kernel));
}

static bool hardware_suits(const tdb_request *request, const tdb_offer *offer) {
    const tdb_arch *facts = request->query->device->facts;
    return offer->unit == request->unit &&
           (has_own_arch(request, offer) ||
            (facts != NULL && offer->facts != NULL && facts->wave_size == offer->facts->wave_size));
}

static bool can_run_any(const tdb_request *request, const tdb_offer *offer) {
    const tdb_predictor *predictor = offer->measured ? &offer->measured->predictor : NULL;
    const size_t count = predictor ? predictor->pool.count : offer->table->info.config_count;
    for (uint32_t position = 0; position < count; position++) {
        if (request->can_run(request, offer, predictor ? predictor->configs[position] : position)) {
            return true;
        }
    }
    return false;
}

/* What counts against a table, from the gravest on. */
enum {
    OTHER_ARCH,
    GENERATIONS_APART,
    KIND,
    OTHER_TYPE,
    UNMEASURED,
    CUS_APART,
    OTHER_PRODUCT,
    NAMES_APART,
    DRAWBACK_COUNT,
};

typedef struct {
    int64_t values[DRAWBACK_COUNT];
} drawbacks;

static int64_t apart(int64_t left, int64_t right) {
    return left > right ? left - right : right - left;
}

static int64_t arch_number(const char *arch) {
    uint64_t number = 0;
    const tdb_text name = tdb_text_of(arch);
    return name.length > 3 && tdb_text_to_unsigned(tdb_text_from(name, 3), 16, &number)
               ? (int64_t)(number & UINT32_MAX)
               : 0;
}

static drawbacks weigh(const tdb_request *request, const tdb_offer *offer) {
    const tdb_device *device = request->query->device;
    const tdb_table_info *table = &offer->table->info;
    drawbacks found = {{
        [OTHER_ARCH] = !has_own_arch(request, offer),
        [OTHER_TYPE] = !has_own_type(request, offer),
        [UNMEASURED] = offer->measured == NULL,
        /* A device of unknown size is taken for the largest. */
        [CUS_APART] = apart(table->cus, device->cus != 0 ? device->cus : UINT32_MAX),
        [OTHER_PRODUCT] =
            tdb_same(table->product, device->product) ? 0 : 1 + (table->product[0] != '\0'),
    }};
    if (found.values[OTHER_ARCH]) {
        /* Of two generations equally far, the older one asks less of the hardware. */
        const int64_t gap = offer->facts->generation - device->facts->generation;
        found.values[GENERATIONS_APART] = offer->facts->family == device->facts->family
                                              ? 2 * apart(gap, 0) + (gap > 0)
                                              : INT32_MAX;
        found.values[KIND] = offer->facts->kind;
        found.values[NAMES_APART] = apart(arch_number(table->arch), arch_number(device->arch));
    }
    return found;
}

static bool is_better(const drawbacks *left, const drawbacks *right) {
    size_t position = 0;
    while (position < DRAWBACK_COUNT - 1 && left->values[position] == right->values[position]) {
        position++;
    }
    return left->values[position] < right->values[position];
}

static void adopt(const tdb_request *request, const tdb_offer *offer, tdb_answer *answer) {
    const tdb_device *device = request->query->device;
    const tdb_table_info *table = &offer->table->info;
    const bool own_arch = has_own_arch(request, offer);
    const bool other_cus = table->cus != 0 && device->cus != 0 && table->cus != device->cus;
    const bool other_product = table->product[0] != '\0' && device->product[0] != '\0' &&
                               !tdb_same(table->product, device->product);
    if (own_arch) {
        TDB_TRAIL_WITH(
            answer, TDB_BEST_OWN_ARCH, tdb_own_arch_step, .table = table, .device_cus = device->cus,
            .measured_problems = offer->measured ? (uint32_t)offer->measured->problem_count : 0);
    } else {
        TDB_TRAIL_WITH(answer, TDB_BEST_OTHER_ARCH, tdb_other_arch_step, .table = table->name,
                       .arch = device->arch, .unit = request->unit,
                       .wave_size = device->facts->wave_size);
    }
    if (own_arch && other_product) {
        TDB_TRAIL_ABOUT(answer, TDB_BEST_OTHER_PRODUCT, device->product);
    }
    if (!has_own_type(request, offer)) {
        TDB_TRAIL_ABOUT(answer, TDB_BEST_OTHER_TYPE, tdb_type_name(request->query->problem->type));
    }
    answer->table = table;
    answer->borrowed = !own_arch || other_cus || other_product || !has_own_type(request, offer);
    answer->evidence = tdb_evidence_on(table, device);
}

const tdb_offer *tdb_best_choose(const tdb_offer *offers, size_t count, const tdb_request *request,
                                 tdb_answer *answer) {
    const tdb_offer *chosen = NULL;
    drawbacks least = {{0}};
    uint32_t unsuitable = 0;
    for (const tdb_offer *offer = offers; offer < offers + count; offer++) {
        if (!is_relevant(request, offer)) {
            continue;
        }
        const bool was_timed = tdb_best_was_timed(request, offer);
        unsuitable++;
        if (!was_timed && !hardware_suits(request, offer)) {
            continue;
        }
        const drawbacks found = weigh(request, offer);
        if ((chosen == NULL || is_better(&found, &least)) &&
            (was_timed || can_run_any(request, offer))) {
            chosen = offer;
            least = found;
        }
    }
    if (chosen == NULL) {
        const tdb_problem *problem = request->query->problem;
        TDB_TRAIL_WITH(answer, TDB_BEST_NO_TABLE, tdb_no_table_step,
                       .arch = request->query->device->arch, .operation = problem->operation,
                       .type = problem->type, .unsuitable_tables = unsuitable);
    } else {
        adopt(request, chosen, answer);
    }
    return chosen;
}
