/* `tunedb devices` lists the known archs and products. */
#include <inttypes.h>

#include "commands/arguments.h"
#include "commands/describe.h"
#include "commands/page.h"
#include "support/json.h"

static void write_arch_json(const tdb_arch *arch, tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_string(out, "arch", arch->name);
    tdb_json_string(out, "family", tdb_family_name(arch));
    tdb_json_fixed(out, "generation", arch->generation / 10.0, 1);
    tdb_json_flag(out, "integrated", arch->kind == TDB_KIND_INTEGRATED);
    tdb_json_string(out, "matrix_unit", tdb_matrix_unit_name(arch->matrix_unit));
    tdb_json_integer(out, "wave_size", arch->wave_size);
    tdb_json_integer(out, "waves_per_eu", arch->waves_per_eu);
    tdb_json_integer(out, "vgprs_per_eu", arch->vgprs_per_eu);
    tdb_json_integer(out, "lds_bytes_per_cu", arch->lds_bytes_per_cu);
    tdb_json_integer(out, "lds_bytes_per_workgroup", arch->lds_bytes_per_workgroup);
    tdb_json_integer(out, "min_cus", arch->min_cus);
    tdb_json_integer(out, "chiplets", arch->chiplets);
    tdb_json_end_object(out);
}

static void write_json(tdb_buffer *out) {
    tdb_json_begin_object(out, NULL);
    tdb_json_begin_array(out, "archs");
    const tdb_arch *arch = NULL;
    for (size_t position = 0; (arch = tdb_arch_at(position)) != NULL; position++) {
        if (strchr(arch->name, '*') == NULL) {
            write_arch_json(arch, out);
        }
    }
    tdb_json_end_array(out);
    tdb_json_begin_array(out, "products");
    const tdb_product *product = NULL;
    for (size_t position = 0; (product = tdb_product_at(position)) != NULL; position++) {
        tdb_json_begin_object(out, NULL);
        tdb_describe_device_json(product->arch, product->cus, product->name, out);
        tdb_json_integer(out, "chiplets", product->chiplets);
        tdb_json_end_object(out);
    }
    tdb_json_end_array(out);
    tdb_json_end_line(out);
}

static void write_text(tdb_page *page) {
    tdb_page_headings(page, "product|arch|>CUs|family|matrix unit|>wave");
    const tdb_product *product = NULL;
    for (size_t position = 0; (product = tdb_product_at(position)) != NULL; position++) {
        const tdb_arch *arch = tdb_arch_find(product->arch);
        tdb_page_cell(page, TDB_BOLD, "%s", product->name);
        tdb_page_cell(page, TDB_PLAIN, "%s", product->arch);
        tdb_page_figure(page, TDB_PLAIN, "%" PRIu32, product->cus);
        tdb_page_cell(page, TDB_PLAIN, "%s %g%s", tdb_family_name(arch), arch->generation / 10.0,
                      arch->kind == TDB_KIND_INTEGRATED ? ", integrated" : "");
        tdb_page_cell(page, TDB_PLAIN, "%s", tdb_matrix_unit_name(arch->matrix_unit));
        tdb_page_figure(page, TDB_PLAIN, "%d", arch->wave_size);
        tdb_page_end_row(page);
    }
    tdb_page_end_table(page, 0);
}

static tdb_status run_devices(tdb_invocation *run) {
    if (tdb_argument(run, "json") != NULL) {
        write_json(&run->out);
    } else {
        write_text(&(tdb_page){.out = &run->out, .colour = run->host->colour});
    }
    return TDB_OK;
}

static const tdb_option options[] = {TDB_JSON_OPTION, {0}};

const tdb_command tdb_devices_command = {
    .name = "devices",
    .usage = "[--json]",
    .summary = "List the GPUs that --gpu knows",
    .example = "tunedb devices",
    .options = options,
    .run = run_devices,
};
