#ifndef TDB_SUPPORT_VERSIONS_H
#define TDB_SUPPORT_VERSIONS_H

/* Orders strings with their runs of digits as numbers, for arrays of strings. */
int tdb_compare_versions(const void *left, const void *right);

#endif
