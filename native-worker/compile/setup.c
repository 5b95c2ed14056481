/* Finds the compiler and the cache, and puts the sources together. */
#include <stdio.h>
#include <stdlib.h>

#include "compile/compiler.h"
#include "kernel/source.h"
#include "process/child.h"
#include "process/pipeline.h"
#include "support/hash.h"

static void name_library(const void *vendor, int channel) {
    tdb_error result = {.status = TDB_OK};
    tdb_rtc rtc;
    tdb_vendor_load_compiler(vendor, &rtc, result.file, &result);
    tdb_channel_send(channel, &result, sizeof result);
}

static tdb_status find_library(tdb_invocation *run, tdb_compiler *compiler) {
    tdb_error result = {TDB_ERROR_IO, .message = "it crashes or hangs as it loads"};
    tdb_child_ask(name_library, compiler->vendor, 120, &result, sizeof result);
    if (result.status != TDB_OK) {
        return TDB_FAIL(run->error, result.status, "compiling for %s takes %s, but %s",
                        compiler->device->arch, compiler->vendor->compiler_name, result.message);
    }
    tdb_set_label(compiler->version, sizeof compiler->version, result.file);
    return TDB_OK;
}

static bool try_program(tdb_invocation *run, const char *program, tdb_compiler *compiler) {
    tdb_buffer output = {0};
    const bool runs = tdb_capture_output((const char *[]){program, "--version", NULL}, &output);
    tdb_text rest = tdb_buffer_text(&output);
    tdb_text_copy(tdb_text_take(&rest, '\n'), compiler->version, sizeof compiler->version);
    tdb_buffer_free(&output);
    compiler->program = runs ? tdb_arena_copy(&run->arena, tdb_text_of(program)) : NULL;
    return compiler->program != NULL;
}

/* ROCm's own clang gives the counts that hiprtc will. Failing that, the newest knows most archs. */
static bool find_clang(tdb_invocation *run, tdb_compiler *compiler) {
    const char *root = getenv("ROCM_PATH");
    char program[PATH_MAX];
    snprintf(program, sizeof program, "%s/llvm/bin/clang", root != NULL ? root : "/opt/rocm");
    for (int version = 26; version >= 17; version--) {
        if (try_program(run, program, compiler)) {
            return true;
        }
        snprintf(program, sizeof program, "clang-%d", version);
    }
    return try_program(run, program, compiler) || try_program(run, "clang", compiler);
}

static tdb_status find_program(tdb_invocation *run, tdb_compiler *compiler) {
    const char *given = tdb_argument(run, "compiler");
    const bool is_clang = compiler->kind == TDB_COMPILER_CLANG;
    if (given != NULL) {
        return try_program(run, given, compiler)
                   ? TDB_OK
                   : TDB_FAIL(run->error, TDB_ERROR_USAGE, "`%s --version` fails", given);
    }
    if (is_clang ? find_clang(run, compiler) : try_program(run, "c++", compiler)) {
        return TDB_OK;
    }
    return TDB_FAIL(run->error, TDB_ERROR_IO, "%s, or name one with --compiler",
                    is_clang ? "no clang was found. Install clang-19 and lld-19, or set ROCM_PATH"
                             : "the emulator needs a C++ compiler. Install g++ 12 or newer");
}

static tdb_status find_cache(tdb_invocation *run, tdb_compiler *compiler) {
    const char *given = tdb_argument(run, "cache");
    const char *base = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    tdb_buffer path = {0};
    if (given != NULL) {
        tdb_buffer_add_string(&path, given);
    } else if (base != NULL && base[0] != '\0') {
        tdb_buffer_format(&path, "%s/tunedb", base);
    } else {
        tdb_buffer_format(&path, "%s/.cache/tunedb", home != NULL ? home : ".");
    }
    compiler->cache = tdb_arena_take(&run->arena, &path);
    char note[PATH_MAX];
    static const char text[] = "Kernels compiled by tunedb-worker. Any may be deleted.\n";
    tdb_error cause = {.message = "out of memory"};
    if (compiler->cache == NULL ||
        (size_t)snprintf(note, sizeof note, "%s/README", compiler->cache) >= sizeof note ||
        run->host->save(run->host->context, note, text, strlen(text), &cause) != TDB_OK) {
        return TDB_FAIL(run->error, TDB_ERROR_IO,
                        "the cache %s cannot be written: %s. Name another folder with --cache",
                        compiler->cache ? compiler->cache : "", cause.message);
    }
    return TDB_OK;
}

static tdb_status add_support(tdb_invocation *run, const char *name, tdb_buffer *text) {
    const char *source = NULL;
    TDB_TRY(tdb_source_read(run->host, NULL, name, &run->arena, &source, run->error));
    tdb_buffer_add_string(text, source);
    return TDB_OK;
}

/* What a GPU compiler would define. */
static void write_target_macros(const tdb_device *device, tdb_buffer *text) {
    const char *number = device->arch + strlen("gfx");
    const int length = (int)strcspn(number, "-");
    if (device->facts->family == TDB_FAMILY_NVIDIA) {
        tdb_buffer_format(text, "#define __CUDA_ARCH__ %s0\n", number);
    } else if (number[length] == '\0') {
        tdb_buffer_format(text, "#define __gfx%s__ 1\n#define __GFX%.*s__ 1\n", number, length - 2,
                          number);
    } else {
        tdb_buffer_format(text, "#define __GFX%.*s__ 1\n", length, number);
    }
}

static tdb_status write_prelude(tdb_invocation *run, const tdb_compiler *compiler,
                                tdb_buffer *text) {
    const bool emulated = compiler->kind == TDB_COMPILER_HOST;
    tdb_buffer_format(text, "#define TDB_WAVE_SIZE %d\n", compiler->device->facts->wave_size);
    if (emulated) {
        write_target_macros(compiler->device, text);
        TDB_TRY(add_support(run, "support/emulator.hip", text));
    }
    TDB_TRY(add_support(run, "support/prelude.hip", text));
    return emulated ? add_support(run, "support/emulated_units.hip", text) : TDB_OK;
}

static tdb_status write_source(tdb_job *job, const tdb_compiler *compiler, bool fixture,
                               tdb_buffer *text) {
    const tdb_program *program = fixture ? &job->kernel->reference : &job->kernel->tuned;
    TDB_TRY(write_prelude(job->run, compiler, text));
    TDB_TRY(fixture ? add_support(job->run, "support/harness.hip", text) : TDB_OK);
    tdb_buffer_add_string(text, TDB_MACROS_PLACE);
    tdb_buffer_add_string(text, program->source);
    if (compiler->kind == TDB_COMPILER_HOST) {
        tdb_buffer_format(text, "TDB_EXPORT(%s) %s\n", program->entry,
                          fixture ? "TDB_EXPORT(tdb_fill) TDB_EXPORT(tdb_compare)" : "");
    }
    tdb_buffer_format(text, "// %s for %s\n", compiler->version, compiler->device->arch);
    return TDB_OK;
}

tdb_status tdb_compiler_open(tdb_job *job, tdb_compiler_kind kind, const tdb_compiler **opened) {
    tdb_invocation *run = job->run;
    tdb_compiler *compiler = TDB_NEW(&run->arena, tdb_compiler, 1);
    if (compiler == NULL) {
        return TDB_FAIL_MEMORY(run->error);
    }
    const tdb_device *device = &job->provenance.device;
    const bool is_nvidia = device->facts->family == TDB_FAMILY_NVIDIA;
    *compiler =
        (tdb_compiler){kind, run->host, device, .vendor = is_nvidia ? &tdb_cuda : &tdb_rocm};
    TDB_TRY(kind == TDB_COMPILER_RUN_TIME ? find_library(run, compiler)
                                          : find_program(run, compiler));
    TDB_TRY(find_cache(run, compiler));
    for (int fixture = 0; fixture <= 1; fixture++) {
        tdb_buffer text = {0};
        const tdb_status status = write_source(job, compiler, fixture, &text);
        compiler->hashes[fixture] = tdb_hash(tdb_buffer_string(&text), text.size);
        compiler->sources[fixture] = tdb_arena_take(&run->arena, &text);
        TDB_TRY(status);
        TDB_TRY(compiler->sources[fixture] != NULL ? TDB_OK : TDB_FAIL_MEMORY(run->error));
    }
    *opened = compiler;
    return TDB_OK;
}
