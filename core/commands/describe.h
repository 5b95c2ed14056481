/* Devices and answers in a few words, the same in text and in JSON. */
#ifndef TDB_COMMANDS_DESCRIBE_H
#define TDB_COMMANDS_DESCRIBE_H

#include "analysis/inquiry.h"

/* "gfx942 (MI300X, 304 CUs)". */
void tdb_describe_device(const tdb_device *device, tdb_buffer *text);

/* The members "arch", "cus" and "product". */
void tdb_describe_device_json(const char *arch, uint32_t cus, const char *product, tdb_buffer *out);

/* Writes a JSON member whose value is the problem in the short form. */
void tdb_describe_problem_json(const char *key, const tdb_problem *problem, tdb_buffer *out);

/* An object with the device's members and "problem"; null for NULL. */
void tdb_describe_question_json(const char *key, const tdb_question *question, tdb_buffer *out);

/* The answer in one sentence. */
void tdb_describe_answer(const tdb_inquiry *inquiry, tdb_buffer *text);

/* The share of a kernel's work that this much padding is, in percent. */
double tdb_padding_percent(const tdb_problem *problem, int64_t padding);

/* 0 of nothing. */
static inline double tdb_percent(double part, double whole) {
    return whole > 0 ? 100 * part / whole : 0;
}

/* The table's variant, both under that name and under the one for what it is: "kernel", "section",
 * "vintage" or "generation". */
void tdb_describe_variant_json(const tdb_table_info *table, tdb_buffer *out);

#endif
