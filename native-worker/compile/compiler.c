/* Compiles a kernel, or takes its code object from the cache. */
#include "compile/compiler.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/native.h"
#include "process/child.h"
#include "process/clock.h"
#include "process/pipeline.h"
#include "support/bytes.h"
#include "support/hash.h"

static void write_macros(const tdb_instance *instance, bool fixture, tdb_buffer *text) {
    const tdb_kernel *kernel = instance->kernel;
    tdb_instance_write_macros(instance, fixture ? &kernel->reference : &kernel->tuned, text);
}

uint64_t tdb_compiler_key(const tdb_compiler *compiler, const tdb_instance *instance,
                          bool fixture) {
    tdb_buffer text = {0};
    tdb_buffer_add_u64(&text, compiler->hashes[fixture]);
    write_macros(instance, fixture, &text);
    const uint64_t key = tdb_hash(tdb_buffer_string(&text), text.size);
    tdb_buffer_free(&text);
    return key;
}

static bool read_file(const tdb_host *host, const char *path, tdb_buffer *bytes) {
    tdb_text contents;
    if (tdb_host_map(host, path, &contents, NULL) != TDB_OK) {
        return false;
    }
    tdb_buffer_add_text(bytes, contents);
    tdb_host_unmap(host, contents);
    return !bytes->failed;
}

/* A cached object is followed by its hash. */
static bool read_cached(const tdb_host *host, const char *path, tdb_buffer *object) {
    const size_t size = read_file(host, path, object) && object->size > 8 ? object->size - 8 : 0;
    const bool sound = size > 0 && tdb_load_u64((const uint8_t *)object->bytes + size) ==
                                       tdb_hash(object->bytes, size);
    tdb_buffer_truncate(object, sound ? size : 0);
    return sound;
}

/* Too much static LDS stops the compiler, but is a limit of the device like any other. */
static void fail_with(const char *complaint, tdb_outcome *outcome) {
    if (strstr(complaint, "local memory (") != NULL || strstr(complaint, "too much shared data")) {
        tdb_outcome_fail(outcome, TDB_RAN_INVALID, "lds");
    } else {
        tdb_outcome_fail(outcome, TDB_RAN_COMPILE_ERROR, "%s", complaint);
    }
}

static void explain_failure(const tdb_rtc *rtc, tdb_rtc_program program, tdb_outcome *outcome) {
    char complaint[sizeof outcome->note] = "";
    size_t size = 0;
    rtc->get_log_size(program, &size);
    char *log = calloc(size + 1, 1);
    if (log != NULL && rtc->get_log(program, log) == 0) {
        for (tdb_text rest = tdb_text_of(log); rest.length > 0;) {
            tdb_note_complaint(complaint, sizeof complaint, tdb_text_take(&rest, '\n'));
        }
    }
    free(log);
    fail_with(complaint, outcome);
}

static void compile_in_process(const tdb_compiler *compiler, const char *source, tdb_buffer *object,
                               tdb_outcome *outcome) {
    static tdb_rtc rtc;
    tdb_error error = {.message = "the compiler does not take the source"};
    char file[NAME_MAX];
    tdb_rtc_program program = NULL;
    if ((rtc.destroy == NULL &&
         tdb_vendor_load_compiler(compiler->vendor, &rtc, file, &error) != TDB_OK) ||
        rtc.create(&program, source, "kernel.hip", 0, NULL, NULL) != 0) {
        fail_with(error.message, outcome);
        return;
    }
    const bool is_nvidia = compiler->vendor->is_nvidia;
    char target[64];
    snprintf(target, sizeof target, "--%s=%s", is_nvidia ? "gpu-architecture" : "offload-arch",
             compiler->device->arch);
    const char *options[] = {target, "-std=c++17", is_nvidia ? "-w" : "-O3"};
    size_t size = 0;
    char *code = rtc.compile(program, TDB_COUNT(options), options) == 0 &&
                         rtc.get_code_size(program, &size) == 0
                     ? tdb_buffer_reserve(object, size)
                     : NULL;
    if (code != NULL && rtc.get_code(program, code) == 0) {
        tdb_buffer_commit(object, code + size);
    } else {
        explain_failure(&rtc, program, outcome);
    }
    rtc.destroy(&program);
}

static void compile_by_program(const tdb_compiler *compiler, tdb_text source, const char *path,
                               tdb_buffer *object, tdb_outcome *outcome) {
    char output[PATH_MAX + 64];
    char target[64];
    snprintf(output, sizeof output, "%s.%ld.%.0f", path, (long)getpid(), tdb_now() * 1e6);
    tdb_native_make_parents(output);
    snprintf(target, sizeof target, "--offload-arch=%s", compiler->device->arch);
    // clang-format off
    const char *const for_gpu[] = {
        compiler->program, "-std=c++17", "-O3", "-w", target, "--cuda-device-only",
        "--no-gpu-bundle-output", "-nogpulib", "-nogpuinc", "-o", output, "-x", "hip", "-", NULL};
    const char *const for_host[] = {
        compiler->program, "-std=c++17", "-O1", "-w", "-pipe", "-fno-strict-aliasing", "-fPIC",
        "-fvisibility=hidden", "-shared", "-o", output, "-x", "c++", "-", NULL};
    // clang-format on
    const tdb_pipeline pipeline = {{compiler->kind == TDB_COMPILER_CLANG ? for_gpu : for_host},
                                   .input = source};
    const tdb_ending ending = tdb_pipeline_run(&pipeline);
    if (tdb_was_interrupted(ending.wait_status)) {
        /* To the supervisor, the same as if this process had been told to end. */
        raise(SIGTERM);
    }
    if (ending.wait_status != 0 || !read_file(compiler->host, output, object)) {
        fail_with(ending.complaint, outcome);
    }
    unlink(output);
}

void tdb_compiler_obtain(const tdb_compiler *compiler, const tdb_instance *instance, bool fixture,
                         tdb_buffer *object, tdb_outcome *outcome) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%016" PRIx64, compiler->cache,
             tdb_compiler_key(compiler, instance, fixture));
    if (read_cached(compiler->host, path, object)) {
        return;
    }
    const tdb_text whole = tdb_text_of(compiler->sources[fixture]);
    const size_t place = tdb_text_find(whole, TDB_MACROS_PLACE);
    tdb_buffer source = {0};
    tdb_buffer_add(&source, whole.start, place);
    write_macros(instance, fixture, &source);
    tdb_buffer_add_text(&source, tdb_text_from(whole, place));
    if (compiler->kind == TDB_COMPILER_RUN_TIME) {
        compile_in_process(compiler, tdb_buffer_string(&source), object, outcome);
    } else {
        compile_by_program(compiler, tdb_buffer_text(&source), path, object, outcome);
    }
    if (outcome->status == TDB_RAN_OK && !source.failed) {
        /* Whoever needs an object that could not be saved compiles it again. */
        tdb_buffer_add_u64(object, tdb_hash(tdb_buffer_string(object), object->size));
        tdb_host_save(compiler->host, path, object, NULL);
    }
    tdb_buffer_free(&source);
}

void tdb_compiler_perform(const tdb_job *job, const tdb_task *task, int channel,
                          tdb_report *report) {
    (void)channel;
    static bool started;
    if (!started) {
        started = true;
        /* The children that time kernels must never wait for a CPU. */
        setpriority(PRIO_PROCESS, 0, 19);
        /* NVRTC's own cache would only repeat ours. */
        setenv("CUDA_CACHE_DISABLE", "1", 1);
        if (job->compiler->kind != TDB_COMPILER_RUN_TIME) {
            tdb_child_guard_descendants();
        }
    }
    const bool fixture = task->kind == TDB_TASK_COMPILE_FIXTURE;
    const char *entry = fixture ? job->kernel->reference.entry : job->kernel->tuned.entry;
    tdb_instance instance;
    tdb_instance_init(&instance, job->kernel, job->compiler->device,
                      tdb_job_problem(job, task->problem));
    tdb_instance_read_config(&instance, tdb_text_of(task->config), NULL);
    tdb_buffer object = {0};
    tdb_compiler_obtain(job->compiler, &instance, fixture, &object, &report->outcome);
    if (report->outcome.status == TDB_RAN_OK && job->compiler->kind != TDB_COMPILER_HOST &&
        !tdb_resources_read(tdb_buffer_text(&object), entry, &report->resources)) {
        tdb_outcome_fail(&report->outcome, TDB_RAN_COMPILE_ERROR,
                         "there is no kernel %s. Declare it extern \"C\" __global__", entry);
    }
    tdb_buffer_free(&object);
}
