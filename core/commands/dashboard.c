/* `tunedb dashboard` puts the sources into the page, and serves or saves it. */
#include "commands/opening.h"
#include "commands/query.h"
#include "libraries/database.h"
#include "support/escape.h"

enum {
    MOST_SOURCES_APART = 4 /* a few can be compared; many are the files of one */
};

/* It holds "NAME,NAME,DATABASE;" for each source. Every part is base64, and so cannot end the
 * element early. The bundled database has no name. A source of which only one arch was read starts
 * with "ARCH:". */
static const char database_element[] = "<script type=\"text/plain\" id=\"embedded-database\">";

static tdb_status map_template(tdb_invocation *run, tdb_text *contents) {
    const tdb_host *host = run->host;
    tdb_buffer path = {0};
    tdb_buffer_format(&path, "%s/dashboard.html", host->share ? host->share : "");
    tdb_status status = tdb_buffer_status(&path, run->error);
    if (status == TDB_OK &&
        (host->share == NULL || host->inspect(host->context, path.bytes) != TDB_PATH_FILE)) {
        status = TDB_FAIL(
            run->error, TDB_ERROR_UNSUPPORTED,
            "this build has no dashboard, which takes Node and Emscripten. Run `tunedb import "
            "SOURCE -o tables.tdb` here, and drop tables.tdb on the dashboard's page on another "
            "machine");
    }
    if (status == TDB_OK) {
        status = tdb_host_map(host, path.bytes, contents, run->error);
    }
    tdb_buffer_free(&path);
    return status;
}

static tdb_text last_component(tdb_text path) {
    while (path.length > 1 && path.start[path.length - 1] == '/') {
        path.length--;
    }
    size_t start = path.length;
    while (start > 0 && path.start[start - 1] != '/') {
        start--;
    }
    return start < path.length ? tdb_text_from(path, start) : path;
}

/* A page that is written may be sent to others, and so gets names without their folders. */
static void embed(const tdb_invocation *run, tdb_strings paths, const tdb_db *db,
                  tdb_buffer *page) {
    if (run->sources.arch != NULL) {
        tdb_buffer_format(page, "%s:", run->sources.arch);
    }
    for (size_t position = 0; position < paths.count; position++) {
        tdb_text name = tdb_text_of(paths.items[position]);
        if (tdb_argument(run, "output") != NULL) {
            name = last_component(name);
        }
        tdb_escape_base64(page, (const uint8_t *)name.start, name.length);
        tdb_buffer_add_letter(page, ',');
    }
    tdb_escape_base64(page, db->file.bytes, db->file.size);
    tdb_buffer_add_letter(page, ';');
}

static tdb_status embed_apart(tdb_invocation *run, tdb_strings paths, tdb_buffer *page) {
    tdb_status status = TDB_OK;
    for (size_t position = 0; status == TDB_OK && position < paths.count; position++) {
        const tdb_strings one = {&paths.items[position], 1};
        tdb_sources source = {.keeps_going = true, .arch = run->sources.arch};
        status = tdb_open_named(run, one.items, 1, &source);
        if (status == TDB_OK) {
            embed(run, one, source.db, page);
        }
        tdb_sources_close(run->host, &source);
    }
    return status;
}

static tdb_status embed_sources(tdb_invocation *run, tdb_buffer *page) {
    tdb_strings paths;
    TDB_TRY(tdb_all_arguments(run, "db", true, &paths));
    if (paths.count > 1 && paths.count <= MOST_SOURCES_APART) {
        return embed_apart(run, paths, page);
    }
    const tdb_db *db = NULL;
    TDB_TRY(tdb_open_any_sources(run, true, &db));
    if (db != NULL) {
        embed(run, paths, db, page);
    }
    return TDB_OK;
}

static tdb_status fill_template(tdb_invocation *run, tdb_text empty_page, tdb_buffer *page) {
    const size_t element = tdb_text_find(empty_page, database_element);
    if (element == empty_page.length) {
        return TDB_FAIL(run->error, TDB_ERROR_DAMAGED, "dashboard.html is damaged. Build it again");
    }
    const size_t head_length = element + strlen(database_element);
    tdb_buffer_add(page, empty_page.start, head_length);
    TDB_TRY(embed_sources(run, page));
    tdb_buffer_add_text(page, tdb_text_from(empty_page, head_length));
    return tdb_buffer_status(page, run->error);
}

static tdb_status deliver(tdb_invocation *run, const tdb_buffer *page) {
    const tdb_host *host = run->host;
    if (tdb_argument(run, "output") != NULL) {
        tdb_strings sources;
        const char *path = NULL;
        TDB_TRY(tdb_all_arguments(run, "db", true, &sources));
        TDB_TRY(tdb_output_argument(run, sources, "page.html", &path));
        TDB_TRY(tdb_host_save(host, path, page, run->error));
        tdb_host_tell(host, "Wrote %s. It needs no server: open it in a browser.", path);
        return TDB_OK;
    }
    if (host->serve == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_UNSUPPORTED,
                        "no page can be served from here. Use -o");
    }
    uint32_t port = 0;
    TDB_TRY(tdb_number_argument(run, "port", 0, UINT16_MAX, &port));
    return host->serve(host->context, page->bytes, page->size, (uint16_t)port,
                       tdb_argument(run, "no-open") == NULL, run->error);
}

/* All of a ROCm's tables can be more than a browser takes. */
static tdb_status read_arch(tdb_invocation *run, tdb_device *device) {
    if (tdb_argument(run, "arch") == NULL) {
        return TDB_OK;
    }
    TDB_TRY(tdb_device_init(device, tdb_argument(run, "arch"), NULL, 0, run->error));
    run->sources.arch = device->arch;
    tdb_host_tell(run->host, "tunedb: note: of installed tables, only those of %s are read",
                  device->arch);
    return TDB_OK;
}

static tdb_status run_dashboard(tdb_invocation *run) {
    tdb_device device;
    tdb_text empty_page = {0};
    TDB_TRY(read_arch(run, &device));
    TDB_TRY(map_template(run, &empty_page));
    tdb_buffer page = {0};
    tdb_status status = fill_template(run, empty_page, &page);
    tdb_host_unmap(run->host, empty_page);
    if (status == TDB_OK) {
        status = deliver(run, &page);
    }
    tdb_buffer_free(&page);
    return status;
}

static const tdb_option options[] = {
    TDB_DB_OPTION,
    {"output", "FILE", "write one self-contained HTML file in place of serving it", NULL},
    {"arch", "ARCH", "of an installed library, show only this arch's tables", NULL},
    {"port", "N", "the loopback port to serve on; any free one by default", NULL},
    {"no-open", NULL, "do not open a browser", NULL},
    {0},
};

const tdb_command tdb_dashboard_command = {
    .name = "dashboard",
    .usage = "[SOURCE]... [-o PAGE.html]",
    .summary = "Explore tables, workloads and measurements in a browser",
    .example = "tunedb dashboard rocmlir.tdb",
    .options = options,
    .only_looks = true,
    .run = run_dashboard,
};
