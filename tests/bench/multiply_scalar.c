/* The networks' matrix product, one number at a time. Linked first, it replaces the library's. */
#define TDB_USUAL_LANES 1
#include "libraries/best/lookup/multiply.c" // NOLINT(bugprone-suspicious-include)
