/* Respells a config with the parameters that the job's kernel has now. */
#include "job/spelling.h"

enum {
    MAX_REMARKS = 40
};

/* Frees the remark. */
static void tell_once(const tdb_job *job, tdb_buffer *remark) {
    bool is_new = false;
    if (job->remarks->count < MAX_REMARKS &&
        tdb_names_add_new(job->remarks, tdb_buffer_text(remark), &is_new, NULL) == TDB_OK &&
        is_new) {
        tdb_host_tell(job->run->host, "tunedb: %s", tdb_buffer_string(remark));
    }
    tdb_buffer_free(remark);
}

/* Returns whether the config lacked any parameter. */
static bool tell_of_defaults(const tdb_job *job, const tdb_instance *instance, const char *whose) {
    bool lacks_any = false;
    for (size_t position = 0; position < job->kernel->parameter_count; position++) {
        const bool lacks = (instance->given >> position & 1) == 0;
        lacks_any |= lacks;
        if (lacks && whose != NULL) {
            tdb_buffer remark = {0};
            tdb_buffer_format(&remark, "note: configs %s that lack %s take its default, ", whose,
                              job->kernel->parameters[position].name);
            tdb_instance_write_setting(instance, position, &remark);
            tell_once(job, &remark);
        }
    }
    return lacks_any;
}

static tdb_status read_config(const tdb_job *job, tdb_text config, tdb_instance *instance,
                              tdb_error *error) {
    *instance = (tdb_instance){.kernel = job->kernel};
    tdb_instance_take_defaults(instance);
    return tdb_instance_read_config(instance, config, error);
}

tdb_status tdb_spell_config(const tdb_job *job, tdb_text config, const char *whose, tdb_buffer *out,
                            tdb_error *error) {
    const size_t start = out->size;
    if (job->kernel == NULL) {
        tdb_buffer_add_text(out, config);
    } else {
        tdb_instance instance;
        TDB_TRY(read_config(job, config, &instance, error));
        tell_of_defaults(job, &instance, whose);
        tdb_instance_write_config(&instance, out);
    }
    TDB_TRY(tdb_buffer_status(out, error));
    return tdb_debug_check_config(tdb_text_from(tdb_buffer_text(out), start), error);
}

/* Writes why the kernel cannot take the config, if it cannot. */
static void find_fault(const tdb_job *job, tdb_text config, tdb_instance *instance,
                       tdb_buffer *fault) {
    tdb_error cause;
    if (read_config(job, config, instance, &cause) != TDB_OK) {
        const tdb_text message = tdb_text_of(cause.message);
        tdb_buffer_add(fault, message.start, tdb_text_find(message, ". "));
    } else if (tdb_instance_find_undeclared(instance) < job->kernel->parameter_count) {
        tdb_buffer_format(fault, "kernel %s does not declare ", job->kernel->name);
        tdb_instance_write_setting(instance, tdb_instance_find_undeclared(instance), fault);
    }
}

tdb_config_age tdb_adopt_config(const tdb_job *job, tdb_text config, const char *whose,
                                tdb_buffer *out) {
    tdb_buffer_truncate(out, 0);
    if (job->kernel == NULL) {
        tdb_buffer_add_text(out, config);
        return TDB_CONFIG_WHOLE;
    }
    tdb_instance instance;
    tdb_buffer fault = {0};
    find_fault(job, config, &instance, &fault);
    if (fault.size > 0 || fault.failed) {
        tdb_buffer remark = {0};
        tdb_buffer_format(&remark, "warning: %s, so configs %s that have it are left out",
                          tdb_buffer_string(&fault), whose);
        tell_once(job, &remark);
        tdb_buffer_free(&fault);
        return TDB_CONFIG_OUTDATED;
    }
    tdb_instance_write_config(&instance, out);
    return tell_of_defaults(job, &instance, whose) ? TDB_CONFIG_FILLED : TDB_CONFIG_WHOLE;
}

bool tdb_is_declared_config(const tdb_job *job, tdb_text config) {
    tdb_instance instance;
    return job->kernel != NULL && read_config(job, config, &instance, NULL) == TDB_OK &&
           tdb_instance_find_undeclared(&instance) == job->kernel->parameter_count;
}
