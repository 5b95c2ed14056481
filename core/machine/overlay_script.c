/* Writes the script that points the libraries at an overlay, in a shell that any user may have. */
#include "machine/overlay_script.h"

#include <inttypes.h>
#include <stdio.h>

#include "machine/build_mark.h"
#include "support/cksum.h"
#include "support/escape.h"

#define FIRST_LINE                                                                                 \
    "# Written by tunedb. Source it to have the installed libraries run the winners.\n"

/* The check runs in a shell of its own, away from the user's options and aliases. A PyTorch wheel
 * in the active environment would read the overlay too, so it must be that build as well. */
static const char check[] =
    "tunedb_is_measured_build() {\n"
    "  /bin/sh -c '\n"
    "    PATH=$PATH:/usr/bin:/bin\n"
    "    sums=$1/$2/" TDB_SUMS_NAME "\n"
    "    [ -s \"$sums\" ] || exit 1\n"
    "    for tables in \"$1/$2/" TDB_INSTALLED_LINK "\" \\\n"
    "      \"${3:-/dev/null}\"/lib/python3*/site-packages/torch/lib/\"$2\"/library; do\n"
    "      case $tables in \"$1/$2\"/*) ;; *) [ -d \"$tables\" ] || continue ;; esac\n"
    "      cd \"$tables\" || exit 1\n"
    "      found=$(cut -d \" \" -f 3- \"$sums\" | tr \"\\n\" \"\\000\" | xargs -0 cksum)\n"
    "      [ \"$found\" = \"$(cat \"$sums\")\" ] || exit 1\n"
    "    done\n"
    "  ' sh \"$tunedb_overlay\" \"$1\" \"${VIRTUAL_ENV-}\" 2>/dev/null\n"
    "}\n";

bool tdb_has_overlay_script(const tdb_host *host, const char *folder) {
    tdb_path path;
    snprintf(path.text, sizeof path.text, "%.4000s/" TDB_SCRIPT_NAME, folder);
    tdb_text contents;
    tdb_error unwanted;
    if (host->inspect(host->context, path.text) != TDB_PATH_FILE ||
        tdb_host_map(host, path.text, &contents, &unwanted) != TDB_OK) {
        return false;
    }
    const bool is_ours = tdb_text_starts_with(contents, FIRST_LINE);
    tdb_host_unmap(host, contents);
    return is_ours;
}

typedef struct {
    const char *subfolder; /* the arch's, after a slash; else empty */
    tdb_buffer *out;
} summer;

static tdb_status add_sum(void *context, const char *name, tdb_text contents) {
    const summer *state = context;
    tdb_buffer_format(state->out, "%" PRIu32 " %zu .%s/%s\n", tdb_cksum(contents), contents.length,
                      state->subfolder, name);
    return TDB_OK;
}

tdb_status tdb_write_table_sums(const tdb_host *host, const char *tables, const char *arch,
                                tdb_buffer *out, tdb_error *error) {
    tdb_path storage;
    const char *folder = tdb_arch_folder(host, tables, arch, &storage);
    summer state = {folder != tables ? strrchr(folder, '/') : "", out};
    return tdb_visit_table_files(host, folder, arch, add_sum, &state, error);
}

/* An earlier sourcing may have set what is no longer right. */
static void write_forgetting(tdb_buffer *out) {
    const tdb_installable *kind = NULL;
    for (size_t position = 0; (kind = tdb_installable_at(position)) != NULL; position++) {
        tdb_buffer_format(out, "if [ \"${%s-}\" = \"$tunedb_overlay/%s\" ]; then\n  unset %s\nfi\n",
                          kind->tables_variable, kind->name, kind->tables_variable);
    }
}

static void write_setting(uint32_t tuned, tdb_buffer *out) {
    const tdb_installable *kind = NULL;
    const char *keyword = "if";
    for (size_t position = 0; (kind = tdb_installable_at(position)) != NULL; position++) {
        if ((tuned >> position & 1) != 0) {
            tdb_buffer_format(out,
                              "%s ! tunedb_is_measured_build %s; then\n"
                              "  printf 'tunedb: nothing is set, as the installed %s is not the "
                              "build that %%s was measured on, or one of them has moved. Tune "
                              "again.\\n' \"$tunedb_overlay\" >&2\n",
                              keyword, kind->name, kind->title);
            keyword = "elif";
        }
    }
    tdb_buffer_add_string(out, "else\n");
    for (size_t position = 0; (kind = tdb_installable_at(position)) != NULL; position++) {
        if ((tuned >> position & 1) != 0) {
            tdb_buffer_format(out, "  export %s=\"$tunedb_overlay/%s\"\n", kind->tables_variable,
                              kind->name);
        }
    }
    tdb_buffer_add_string(out, "fi\nunset -f tunedb_is_measured_build\n");
}

void tdb_write_overlay_script(const char *folder, uint32_t tuned, tdb_buffer *out) {
    tdb_buffer_add_string(out, FIRST_LINE "tunedb_overlay=");
    tdb_escape_shell(out, tdb_text_of(folder));
    tdb_buffer_add_letter(out, '\n');
    write_forgetting(out);
    if (tuned != 0) {
        tdb_buffer_add_string(out, check);
        write_setting(tuned, out);
    } else {
        tdb_buffer_add_string(out, "# There are no winners, so there is nothing to set.\n");
    }
    tdb_buffer_add_string(out, "unset tunedb_overlay\n");
}
