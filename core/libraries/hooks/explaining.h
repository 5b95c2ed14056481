/* How a library's answers and configs are put into words. */
#ifndef TDB_LIBRARIES_HOOKS_EXPLAINING_H
#define TDB_LIBRARIES_HOOKS_EXPLAINING_H

#include "libraries/settings.h"

/* What becomes of one candidate. */
typedef struct {
    int64_t padding;    /* multiply-adds spent outside the problem; -1 when unknown */
    const char *rule;   /* the rule that rejects it, or NULL */
    const char *remark; /* why it is rejected, unchecked or left out of tuning, or NULL */
    int64_t sweep;      /* its turn in quick tuning, from 0; -1 when it has none */
} tdb_assessment;

typedef struct {
    /* Adds the step's sentence to `text`, and returns the name of its kind. */
    const char *(*describe_step)(const tdb_step *step, tdb_buffer *text);

    /* The rest is optional. */

    /* Without a query, only the tiling is sure to be right. By default a config is read as
     * name=value settings. */
    void (*describe_config)(const tdb_query *query, const char *config, tdb_config_view *view);
    /* In its place, for a library whose tables know more of a config than its text. */
    void (*describe_entry)(const tdb_table_info *table, uint32_t index, tdb_config_view *view);
    /* The number by which the library's own logs know an entry; false when it has none. */
    bool (*number_entry)(const tdb_query *query, const tdb_table_info *table, uint32_t index,
                         int64_t *number);
    /* The answer in a sentence. */
    void (*describe_answer)(const tdb_answer *answer, tdb_buffer *text);
    /* In its place, for a caller that times the candidates and takes no pick. False for any other.
     */
    bool (*describe_sweep)(const tdb_query *query, const tdb_answer *answer, tdb_buffer *text);
    /* Fills one assessment for each of the answer's candidates, which must all be stored. Only for
     * the library's own policies. Without it, candidates are taken to be listed best first. */
    tdb_status (*assess)(const tdb_query *query, const tdb_answer *answer,
                         tdb_assessment *assessments, tdb_error *error);
    const char
        *variant_name;      /* what its own tables' variant is, such as "section"; else a kernel */
    bool fields_say_all;    /* two configs that show the same fields are one kernel */
    bool has_one_candidate; /* so a list of candidates would only repeat the pick */
    /* What an audit says of an undetermined problem, after its name, and once of all such. */
    const char *undetermined_words, *undetermined_note;
} tdb_explaining_tools;

static inline void tdb_describe_config(const tdb_explaining_tools *tools, const tdb_query *query,
                                       const char *config, tdb_config_view *view) {
    view->tiling = (tdb_tiling){0};
    if (tools->describe_config != NULL) {
        tools->describe_config(query, config, view);
    } else {
        tdb_view_settings(tdb_text_of(config), tdb_text_of(""), view);
    }
}

static inline bool tdb_number_candidate(const tdb_explaining_tools *tools, const tdb_query *query,
                                        const tdb_candidate *candidate, int64_t *number) {
    return tools->number_entry != NULL &&
           tools->number_entry(query, candidate->table, candidate->index, number);
}

#endif
