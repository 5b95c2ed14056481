/* The validity rules in words. */
#ifndef TDB_ROCMLIR_RULES_H
#define TDB_ROCMLIR_RULES_H

#include "libraries/rocmlir/lookup/validity.h"

/* A stable name such as "workgroup-size". */
const char *tdb_rocmlir_rule_name(tdb_rocmlir_rule rule);

/* What is wrong with a config that breaks the rule. */
const char *tdb_rocmlir_rule_text(tdb_rocmlir_rule rule);

#endif
