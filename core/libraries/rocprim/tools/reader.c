/* Recognises rocPRIM's headers, and stores each target as a table. */
#include "libraries/rocprim/tools/reader.h"

#include "libraries/rocprim/tools/header_checks.h"
#include "libraries/rocprim/tools/release.h"
#include "libraries/rocprim/tools/target_draft.h"
#include "support/folder.h"

bool tdb_rocprim_wants(const char *path) {
    return tdb_path_has_ending(path, ".hpp");
}

bool tdb_rocprim_recognises(tdb_text contents) {
    return tdb_release_recognises(contents) || tdb_header_recognises(contents);
}

static tdb_arity find_arity(const tdb_header *header) {
    const tdb_signature *signature = tdb_signature_of(tdb_problem_operation_name(&header->problem));
    tdb_arity arity = signature != NULL ? signature->arity : TDB_ONE_TYPE;
    for (size_t position = 0; position < tdb_header_row_count(header); position++) {
        const tdb_type_range *second = &tdb_header_row_at(header, position)->bucket.types[1];
        if (second->empty != TDB_AUTOMATIC) {
            return TDB_OPTIONAL_TYPE;
        }
        arity = arity == TDB_ONE_TYPE && second->up_to != TDB_ANY_SIZE ? TDB_TWO_TYPES : arity;
    }
    return arity;
}

static bool has_late_parameter(const tdb_header *header) {
    const tdb_signature *signature = tdb_signature_of(tdb_problem_operation_name(&header->problem));
    for (size_t position = 0; position < tdb_header_row_count(header); position++) {
        const tdb_rocprim_parameter *last = tdb_parameter_at(
            signature, header->layout, tdb_header_row_at(header, position)->value_count - 1);
        if (last != NULL && last->is_late) {
            return true;
        }
    }
    return false;
}

static void add_rows(const tdb_header *header, size_t target, tdb_arena *arena,
                     tdb_target_draft *draft) {
    for (size_t position = 0; position < tdb_header_row_count(header); position++) {
        const tdb_header_row *row = tdb_header_row_at(header, position);
        if (row->target == target) {
            tdb_buffer config = {0};
            tdb_write_row_config(header, row, &config);
            const tdb_draft_row added = {{row->bucket, .line = row->line},
                                         tdb_arena_take(arena, &config)};
            draft->rows.failed |= added.config == NULL;
            tdb_buffer_add(&draft->rows, &added, sizeof added);
        }
    }
}

static tdb_status store_targets(const tdb_source_file *file, const tdb_header *header,
                                tdb_arena *arena) {
    const char *algorithm = tdb_problem_operation_name(&header->problem);
    const tdb_arity arity = find_arity(header);
    const bool has_late = has_late_parameter(header);
    for (size_t position = 0; position < tdb_header_target_count(header); position++) {
        const tdb_header_target *target = tdb_header_target_at(header, position);
        const tdb_target_facts facts = {target->order, arity, (uint32_t)header->layout,
                                        target->line};
        tdb_target_draft draft;
        tdb_target_draft_init(&draft, algorithm, &target->name, facts);
        draft.origin = file->origin;
        if (target->forward.source.length > 0) {
            tdb_target_draft lender;
            tdb_target_draft_init(&lender, algorithm, &target->forward, facts);
            memcpy(draft.alias_of, lender.name, sizeof draft.alias_of);
        }
        add_rows(header, position, arena, &draft);
        TDB_TRY(tdb_target_draft_store(&draft, has_late, file->builder, file->error));
    }
    return TDB_OK;
}

tdb_status tdb_rocprim_read(const tdb_source_file *file) {
    if (tdb_release_recognises(file->contents)) {
        return tdb_release_read(file);
    }
    tdb_header header = {0};
    tdb_arena arena = {0};
    tdb_status status = tdb_header_parse(file->contents, file->path, &header, file->error);
    if (status == TDB_OK) {
        tdb_check_header(&header, file->path, file->findings);
        status = store_targets(file, &header, &arena);
    }
    tdb_arena_free(&arena);
    tdb_header_free(&header);
    return status == TDB_OK ? tdb_release_read_beside(file) : status;
}
