/* `tunedb logic scope` gives a table a CU count, or switches its kd-tree. */
#include <inttypes.h>
#include <stdio.h>

#include "commands/logic/logic.h"
#include "libraries/hipblaslt/lookup/rules.h"
#include "libraries/hipblaslt/tools/grid_scan.h"

typedef struct {
    bool sets_cus;
    uint32_t cus;
    bool sets_kd_tree;
    bool kd_tree;
} scope;

/* CUCount is compared with HIP's count. */
static tdb_status convert_to_multiprocessors(const tdb_invocation *run, const tdb_logic *logic,
                                             uint32_t *cus) {
    tdb_device device = {0};
    tdb_text_copy(logic->arch, device.arch, sizeof device.arch);
    const uint32_t pair = tdb_cus_per_multiprocessor(tdb_arch_find(device.arch));
    if (*cus % pair != 0) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "%s has its CUs in pairs, so --cus must be even", device.arch);
    }
    *cus /= pair;
    if (pair > 1) {
        tdb_host_tell(run->host,
                      "tunedb: note: on %s, HIP counts pairs of CUs, so CUCount is %" PRIu32,
                      device.arch, *cus);
    }
    return TDB_OK;
}

static tdb_status read_scope(const tdb_invocation *run, const tdb_logic *logic, scope *wanted) {
    const char *cus = tdb_argument(run, "cus");
    const char *kd_tree = tdb_argument(run, "kd-tree");
    *wanted =
        (scope){cus != NULL, cus != NULL ? 0 : logic->cus, kd_tree != NULL, logic->uses_kd_tree};
    if (cus == NULL && (kd_tree == NULL || logic->has_quoted_header)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "give --cus N or --cus any%s",
                        logic->has_quoted_header ? ", as the file's own count is not in force"
                                                 : ", or --kd-tree on|off");
    }
    if (kd_tree != NULL && !tdb_text_to_flag(tdb_text_of(kd_tree), &wanted->kd_tree)) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "--kd-tree takes on or off, not '%s'",
                        kd_tree);
    }
    if (cus == NULL || tdb_text_names(tdb_text_of(cus), "any")) {
        return TDB_OK;
    }
    TDB_TRY(tdb_number_argument(run, "cus", 1, INT32_MAX, &wanted->cus));
    return convert_to_multiprocessors(run, logic, &wanted->cus);
}

static tdb_status check_kd_tree(const tdb_logic *logic, tdb_error *error) {
    if (logic->kind != TDB_GRID_BASED) {
        return tdb_blame(TDB_FAIL(error, TDB_ERROR_INPUT,
                                  "only a GridBased table has a kd-tree, and this one is %s",
                                  tdb_kind_name(logic->kind)),
                         error, logic->path, 0);
    }
    tdb_grid_scan scan = {0};
    tdb_status status = tdb_scan_grid(logic, &scan, error);
    const size_t count = TDB_ITEM_COUNT(tdb_logic_row, scan.holes);
    if (status == TDB_OK && count > 0) {
        const tdb_logic_row *first = TDB_ITEMS(tdb_logic_row, scan.holes);
        status = TDB_FAIL_AT(
            logic, tdb_logic_row_node(logic, first), error,
            "the kd-tree would crash on %zu cell%s with no batch-1 row, such as M=%" PRId64
            " N=%" PRId64 " here. Tune those at batch 1, or give --kd-tree off",
            count, tdb_plural(count), first->size[TDB_LOGIC_M], first->size[TDB_LOGIC_N]);
    }
    tdb_grid_scan_free(&scan);
    return status;
}

static void warn_of_mappings(const tdb_host *host, const tdb_logic *logic, uint32_t cus) {
    size_t count = 0;
    for (size_t position = 0; position < logic->solutions->count; position++) {
        const tdb_node *value = tdb_logic_parameter(logic, &logic->solutions->children[position],
                                                    "WorkGroupMappingXCC");
        int64_t chiplets = -1;
        count += value != NULL && tdb_text_to_integer(value->text, &chiplets) &&
                 !tdb_xcc_suits(chiplets, cus);
    }
    if (count > 0) {
        tdb_host_tell(host,
                      "tunedb: warning: upstream's logic check will reject %zu solution%s, whose "
                      "WorkGroupMappingXCC is not a power of two that divides %" PRIu32,
                      count, tdb_plural(count), cus);
    }
}

static void edit_header(const tdb_logic *logic, scope wanted, tdb_edits *edits) {
    const tdb_node *header = logic->architecture != NULL ? logic->architecture : logic->root;
    const char *kd_tree = wanted.kd_tree ? "true" : "false";
    char cus[16] = "null";
    if (wanted.cus != 0) {
        snprintf(cus, sizeof cus, "%" PRIu32, wanted.cus);
    }
    if (header->kind != TDB_NODE_MAPPING) {
        tdb_buffer *text = tdb_edits_replace(edits, header->source);
        const bool plain = wanted.cus == 0 && !wanted.kd_tree;
        tdb_buffer_format(text, plain ? "%.*s" : "{Architecture: %.*s, CUCount: %s%s}",
                          TDB_SHOWN(logic->arch), cus, wanted.kd_tree ? ", UseKdTree: true" : "");
        return;
    }
    const char *before = header == logic->root ? "DeviceNames" : NULL;
    if (wanted.sets_cus) {
        tdb_yaml_set(edits, logic->text, header, "CUCount", tdb_text_of(cus), before);
    }
    if (wanted.sets_kd_tree) {
        tdb_yaml_set(edits, logic->text, header, "UseKdTree", tdb_text_of(kd_tree), before);
    }
}

static tdb_status scope_file(tdb_invocation *run, const char *output, tdb_logic *logic) {
    scope wanted;
    TDB_TRY(tdb_logic_open(run->host, run->operands.items[0], logic, run->error));
    TDB_TRY(read_scope(run, logic, &wanted));
    TDB_TRY(wanted.kd_tree ? check_kd_tree(logic, run->error) : TDB_OK);
    if (wanted.cus != 0) {
        warn_of_mappings(run->host, logic, wanted.cus);
    }
    tdb_edits edits = {0};
    edit_header(logic, wanted, &edits);
    return tdb_logic_save(run, logic, &edits, output);
}

tdb_status tdb_logic_scope(tdb_invocation *run) {
    const char *output = NULL;
    if (run->operands.count > 1) {
        return TDB_FAIL(run->error, TDB_ERROR_USAGE, "logic scope takes one file");
    }
    /* The file may be edited in place. */
    TDB_TRY(tdb_output_argument(run, (tdb_strings){0}, "scoped.yaml", &output));
    tdb_logic logic = {0};
    const tdb_status status = scope_file(run, output, &logic);
    tdb_logic_close(run->host, &logic);
    return status;
}
