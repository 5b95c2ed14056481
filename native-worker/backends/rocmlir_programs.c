/* Finds the programs of a rocMLIR build, and composes their command lines. */
#include "backends/rocmlir_programs.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>

#include "job/task.h"
#include "process/pipeline.h"
#include "support/hash.h"
#include "workloads/draft.h"
#include "workloads/values.h"

void tdb_line_add(tdb_command_line *line, const char *format, ...) {
    char text[4 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *word = tdb_arena_copy(&line->arena, tdb_text_of(text));
    line->words.failed |= word == NULL;
    tdb_buffer_add(&line->words, &word, sizeof word);
}

const char *const *tdb_line_finish(tdb_command_line *line) {
    static const char *const failing[] = {"false", NULL};
    tdb_buffer_add(&line->words, &(const char *){NULL}, sizeof(const char *));
    return line->words.failed ? failing : TDB_ITEMS(const char *const, line->words);
}

void tdb_line_free(tdb_command_line *line) {
    tdb_arena_free(&line->arena);
    tdb_buffer_free(&line->words);
    tdb_buffer_free(&line->word);
}

/* `folder` may be the build folder, its bin folder, or the checkout above it. */
static const char *find(tdb_invocation *run, const char *folder, const char *kind,
                        const char *name) {
    static const char *const roots[] = {".", "build", ".."};
    static const char *const parts[] = {".", "external/llvm-project/llvm"};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    for (size_t each = 0; run->host->inspect(run->host->context, path) != TDB_PATH_FILE; each++) {
        if (each == TDB_COUNT(roots) * TDB_COUNT(parts)) {
            return NULL;
        }
        snprintf(path, sizeof path, "%s/%s/%s/%s/%s", folder, roots[each / TDB_COUNT(parts)],
                 parts[each % TDB_COUNT(parts)], kind, name);
    }
    return tdb_arena_copy(&run->arena, tdb_text_of(path));
}

static void find_verifiers(tdb_invocation *run, const char *folder, tdb_rocmlir_build *build) {
    static const char *const libraries[] = {
        "libmlir_rocm_runtime.so", "libconv-validation-wrappers.so", "libmlir_runner_utils.so"};
    for (size_t position = 0; position < TDB_COUNT(libraries); position++) {
        build->libraries[position] = find(run, folder, "lib", libraries[position]);
        build->missing = build->libraries[position] ? build->missing : libraries[position];
    }
    build->runner = find(run, folder, "bin", "mlir-runner");
    build->runner = build->runner ? build->runner : find(run, folder, "bin", "mlir-cpu-runner");
    build->missing = build->runner ? build->missing : "mlir-runner";
    build->driver = find(run, folder, "bin", "rocmlir-driver");
    build->missing = build->driver ? build->missing : "rocmlir-driver";
}

bool tdb_help_offers(const char *help, const char *option) {
    const size_t length = strcspn(option, "=");
    char name[64];
    tdb_text_copy((tdb_text){option, length}, name, sizeof name);
    for (const char *found = strstr(help, name); found; found = strstr(found + 1, name)) {
        if (found[length] != '-' && found[length] != '_' && !tdb_is_letter(found[length])) {
            return true;
        }
    }
    return false;
}

/* A help that lists no options rules none out. */
static bool generator_takes(const tdb_rocmlir_build *build, const char *option) {
    return build->generator_help == NULL ||
           !tdb_help_offers(build->generator_help, "-perf_config") ||
           tdb_help_offers(build->generator_help, option);
}

void tdb_line_add_if_offered(tdb_command_line *line, const tdb_rocmlir_build *build,
                             const char *option) {
    if (generator_takes(build, option)) {
        tdb_line_add(line, "%s", option);
    }
}

/* NULL when the program fails. */
static const char *ask_for_help(tdb_invocation *run, const char *program) {
    tdb_buffer help = {0};
    const bool runs = tdb_capture_output((const char *[]){program, "--help", NULL}, &help);
    const char *text = tdb_arena_take(&run->arena, &help);
    return runs ? text : NULL;
}

/* The kernels are whatever these two programs make, so their bytes identify them. */
static tdb_status identify(tdb_job *job, const tdb_rocmlir_build *build) {
    const char *const programs[] = {build->generator, build->tuning_driver};
    uint64_t hashes[TDB_COUNT(programs)];
    for (size_t position = 0; position < TDB_COUNT(programs); position++) {
        tdb_text contents;
        TDB_TRY(tdb_host_map(job->run->host, programs[position], &contents, job->run->error));
        hashes[position] = tdb_hash(contents.start, contents.length);
        tdb_host_unmap(job->run->host, contents);
    }
    tdb_provenance *provenance = &job->provenance;
    tdb_set_kernel_hash(provenance, tdb_hash(hashes, sizeof hashes));
    tdb_set_label(provenance->toolchain, sizeof provenance->toolchain,
                  tdb_help_offers(build->driver_help, "--rep") ? "rocMLIR, event timing"
                                                               : "rocMLIR, counted iterations");
    return TDB_OK;
}

tdb_status tdb_rocmlir_build_open(tdb_job *job, const char *folder, tdb_rocmlir_build *build) {
    tdb_invocation *run = job->run;
    build->generator = find(run, folder, "bin", "rocmlir-gen");
    build->tuning_driver = find(run, folder, "bin", "rocmlir-tuning-driver");
    if (build->generator == NULL || build->tuning_driver == NULL) {
        const char *name = build->generator == NULL ? "rocmlir-gen" : "rocmlir-tuning-driver";
        return TDB_FAIL(run->error, TDB_ERROR_USAGE,
                        "%s has no bin/%s. Give rocMLIR's build folder, after `ninja %s` there",
                        folder, name, name);
    }
    build->driver_help = ask_for_help(run, build->tuning_driver);
    build->generator_help = ask_for_help(run, build->generator);
    if (build->driver_help == NULL) {
        return TDB_FAIL(run->error, TDB_ERROR_IO, "`%s --help` fails. Run it to see why",
                        build->tuning_driver);
    }
    find_verifiers(run, folder, build);
    return identify(job, build);
}

/* Each option, which ends in '=' if its value is joined to it, and then its field. */
static const char *const generator_options[TDB_OPERATION_COUNT] = {
    [TDB_GEMM] = "-g g -m m -k k -n n -transA= transA -transB= transB",
    [TDB_CONV] = "--fil_layout fil_layout --in_layout in_layout --out_layout out_layout "
                 "--batchsize n --in_channels c --in_h h --in_w w --out_channels k --fil_h y "
                 "--fil_w x --dilation_h dilation_h --dilation_w dilation_w "
                 "--conv_stride_h stride_h --conv_stride_w stride_w --padding_h pad_h "
                 "--padding_w pad_w --groupsize g",
    [TDB_ATTENTION] = "-g g -seq_len_q seq_len_q -seq_len_k seq_len_k -num_heads_q num_heads_q "
                      "-num_heads_kv num_heads_kv -head_dim_qk head_dim_qk -head_dim_v head_dim_v "
                      "-with-attn-scale= scale -with-attn-bias= bias -transQ= transQ "
                      "-transK= transK -transV= transV -transO= transO -causal= causal "
                      "-return_lse= return_lse -split_kv= split_kv",
};

/* Attention gained its switches over several releases, so those at their defaults are left out. */
static bool is_needed(const tdb_problem *problem, tdb_text option, const tdb_field *field) {
    return problem->operation != TDB_ATTENTION || !tdb_text_ends_with(option, "=") ||
           !tdb_field_is_default(problem, field);
}

static const tdb_field *take_field(const tdb_problem *problem, tdb_text *rest) {
    const size_t slot = tdb_slot_find(problem->operation, tdb_text_take_word(rest));
    return &tdb_operation_describe(problem->operation)->fields[slot];
}

static tdb_status check_switches(const tdb_rocmlir_build *build, const tdb_problem *problem,
                                 tdb_error *error) {
    for (tdb_text rest = tdb_text_of(generator_options[TDB_ATTENTION]); rest.length > 0;) {
        char name[64];
        const tdb_text option = tdb_text_take_word(&rest);
        const tdb_field *field = take_field(problem, &rest);
        tdb_text_copy(option, name, sizeof name);
        if (tdb_text_ends_with(option, "=") && is_needed(problem, option, field) &&
            !generator_takes(build, name)) {
            return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                            "this build's rocmlir-gen is too old to have an option for %s",
                            field->name);
        }
    }
    return TDB_OK;
}

tdb_status tdb_rocmlir_check_problem(const tdb_job *job, const tdb_rocmlir_build *build,
                                     const tdb_problem *problem, tdb_error *error) {
    const char *options = generator_options[problem->operation];
    if (options == NULL) {
        return job->dry_run ? TDB_OK
                            : TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                                       "--backend rocmlir tunes gemm, conv and attention");
    }
    const tdb_operation_info *info = tdb_operation_describe(problem->operation);
    for (const tdb_field *field = info->fields; field < info->fields + info->field_count; field++) {
        if (!tdb_same(field->name, "direction") &&
            !tdb_text_names(tdb_text_of(field->name), options) &&
            !tdb_field_is_default(problem, field)) {
            return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                            "--backend rocmlir cannot pass %s to rocmlir-gen", field->name);
        }
    }
    if (problem->operation != TDB_GEMM &&
        tdb_problem_type_out(problem) != tdb_default_output_type(problem->type)) {
        return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                        "--backend rocmlir can pass an output type only for gemm");
    }
    return problem->operation == TDB_ATTENTION ? check_switches(build, problem, error) : TDB_OK;
}

static void add_option(tdb_command_line *line, const char *option, const char *value) {
    tdb_line_add(line, "%s", option);
    tdb_line_add(line, "%s", value);
}

static void add_operation(const tdb_problem *problem, tdb_command_line *line) {
    static const char *const convs[] = {"conv", "conv_bwd_data", "conv_bwd_weight"};
    if (problem->operation == TDB_CONV) {
        add_option(line, "--operation", convs[problem->conv.direction]);
    } else {
        add_option(line, "-operation", tdb_operation_name(problem->operation));
    }
    const char *type = tdb_rocmlir_type_name(problem->type);
    const tdb_type type_b = tdb_problem_type_b(problem);
    const bool pair = type_b != problem->type;
    tdb_line_add(line, "-t");
    tdb_line_add(line, "%s%s%s", type, pair ? "_" : "", pair ? tdb_rocmlir_type_name(type_b) : "");
    if (problem->operation == TDB_GEMM) {
        add_option(line, "-out_datatype", tdb_rocmlir_type_name(tdb_problem_type_out(problem)));
    }
}

void tdb_rocmlir_generator_line(const tdb_job *job, const tdb_rocmlir_build *build,
                                const tdb_problem *problem, const char *config,
                                tdb_command_line *line) {
    const tdb_device *device = &job->provenance.device;
    tdb_line_add(line, "%s", build->generator);
    add_operation(problem, line);
    add_option(line, "--arch", device->arch);
    const char *const counts[] = {"--num_cu", "--num_chiplets"};
    const bool counts_chiplets =
        build->generator_help != NULL && tdb_help_offers(build->generator_help, "-num_chiplets");
    const uint32_t values[] = {device->cus, counts_chiplets ? device->chiplets : 0};
    for (size_t position = 0; position < TDB_COUNT(counts); position++) {
        if (values[position] != 0) {
            tdb_line_add(line, "%s", counts[position]);
            tdb_line_add(line, "%" PRIu32, values[position]);
        }
    }
    for (tdb_text rest = tdb_text_of(generator_options[problem->operation]); rest.length > 0;) {
        const tdb_text option = tdb_text_take_word(&rest);
        const tdb_field *field = take_field(problem, &rest);
        if (!is_needed(problem, option, field)) {
            continue;
        }
        tdb_buffer_truncate(&line->word, 0);
        if (tdb_text_ends_with(option, "=")) {
            tdb_buffer_add_text(&line->word, option);
        } else {
            tdb_line_add(line, "%.*s", TDB_SHOWN(option));
        }
        tdb_value_format_for_rocmlir(field, tdb_field_get(problem, field), &line->word);
        tdb_line_add(line, "%s", tdb_buffer_string(&line->word));
    }
    if (!job->split_k) {
        tdb_line_add_if_offered(line, build, "-disable-split-k-for-tuning");
    }
    tdb_line_add(line, "--perf_config=%s", config);
}

void tdb_rocmlir_tuning_line(const tdb_job *job, const tdb_rocmlir_build *build,
                             tdb_command_line *line) {
    static const char *const by_time[] = {"--rep=100", "--warmup=25", "--flush-last-level-cache",
                                          NULL};
    static const char *const by_count[] = {"--num-iterations=10", "--warmup-iterations=1", NULL};
    static const char *const common[] = {"--use-median", "--sleep-us=100",
                                         "--show-all-measurements=true", NULL};
    const char *const *lists[] = {tdb_help_offers(build->driver_help, "--rep") ? by_time : by_count,
                                  common};
    tdb_line_add(line, "%s", build->tuning_driver);
    for (size_t list = 0; list < TDB_COUNT(lists); list++) {
        for (const char *const *option = lists[list]; *option != NULL; option++) {
            if (tdb_help_offers(build->driver_help, *option)) {
                tdb_line_add(line, "%s", *option);
            }
        }
    }
    const size_t threads = job->compile_jobs / job->device_count;
    if (tdb_help_offers(build->driver_help, "--num-compile-threads")) {
        tdb_line_add(line, "--num-compile-threads=%zu", threads > 1 ? threads - 1 : 1);
    }
}
