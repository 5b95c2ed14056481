/* The steps of a hipBLASLt trail. Each comment lists the step's words; then its numbers. */
#ifndef TDB_HIPBLASLT_STEPS_H
#define TDB_HIPBLASLT_STEPS_H

enum {
    TDB_HIPBLASLT_NO_GEMM,      /* operation */
    TDB_HIPBLASLT_OTHER_CALLER, /* arch; the tables are classic */
    TDB_HIPBLASLT_TABLE_ONLY,   /* table */
    TDB_HIPBLASLT_ZERO_ALPHA,   /* */
    TDB_HIPBLASLT_ENCODING,     /* arch; type */
    TDB_HIPBLASLT_ANY_MULTIPLY, /* ; type of A, type of B */
    TDB_HIPBLASLT_NO_ARCH,      /* arch */
    TDB_HIPBLASLT_OTHER_CUS,  /* arch; the device's count or 0, branches; the source is the first */
    TDB_HIPBLASLT_OTHER_CHIP, /* ; the tables' chips, the device's or 0 */
    TDB_HIPBLASLT_HARDWARE,   /* arch; the tables' CUs and chips, the device's, it has own tables */
    TDB_HIPBLASLT_NO_TYPE,    /* ; operations of A and B, types of A, B and D */
    TDB_HIPBLASLT_OTHER_TYPE, /* table; trait, offered, asked, bias types offered, asked */
    TDB_HIPBLASLT_SWITCHED_OFF,  /* table; its purpose, or 0 if its kind is skipped */
    TDB_HIPBLASLT_TIE,           /* table, rival */
    TDB_HIPBLASLT_POOL,          /* table; files */
    TDB_HIPBLASLT_NO_ROW,        /* table; kind, rows, rejections */
    TDB_HIPBLASLT_MODEL_DECIDES, /* table; kind, solutions, answers so far */
    TDB_HIPBLASLT_FOLDED,        /* ; batch, column, its new size */
    TDB_HIPBLASLT_KD_CRASH,      /* table; M, N */
    TDB_HIPBLASLT_KD_OVERFLOW,   /* table */
    TDB_HIPBLASLT_KD_EMPTY,      /* */
    TDB_HIPBLASLT_REJECTED,      /* table; solution, row, rejection, index, bound, is first */
    TDB_HIPBLASLT_MORE_REJECTED, /* */
    TDB_HIPBLASLT_FOUND, /* table; kind, rows, by kd-tree, answers, earlier ones, a model decides */
    TDB_HIPBLASLT_ROW,   /* origin; row, line, solution; the source is a Range row or NULL */
    TDB_HIPBLASLT_DISTANCE,    /* ; the row's four sizes; the source is the problem */
    TDB_HIPBLASLT_ESTIMATED,   /* ; solution */
    TDB_HIPBLASLT_ASSUMED_CUS, /* ; solution, count */
    TDB_HIPBLASLT_RETRY_F32,   /* */
    TDB_HIPBLASLT_ASSUMED,     /* ; packed, ample workspace, not deterministic */
    TDB_HIPBLASLT_STEP_COUNT,
};

#endif
