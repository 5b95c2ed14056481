/* `tunedb tune CACHE --rocmlir-build DIR`. */
#ifndef TDB_COMMANDS_TUNE_CACHE_H
#define TDB_COMMANDS_TUNE_CACHE_H

#include "commands/tune/tuner.h"

/* Tunes the problems of MIGraphX's cache with rocMLIR's programs, and puts the winners in it. */
tdb_status tdb_tune_problem_cache(tdb_tuner *tuner);

#endif
