/* Files and folders, for reading. */
#include "cli/native.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "store/file.h"
#include "support/buffer.h"

enum {
    CHUNK_BYTES = 1 << 17,
    MAX_PIPE_BYTES = 1 << 30,
    MAX_EXPANSION = 500, /* of gzip data, once it has given FREE_BYTES */
    FREE_BYTES = 64 << 20,
};

tdb_path_kind tdb_native_inspect(void *context, const char *path) {
    (void)context;
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return TDB_PATH_MISSING;
    }
    return S_ISDIR(facts.st_mode) ? TDB_PATH_FOLDER : TDB_PATH_FILE;
}

tdb_status tdb_native_resolve(void *context, const char *path, char *resolved, size_t capacity,
                              tdb_error *error) {
    (void)context;
    char whole[PATH_MAX];
    errno = ENAMETOOLONG;
    return realpath(path, whole) != NULL && tdb_text_copy(tdb_text_of(whole), resolved, capacity)
               ? TDB_OK
               : tdb_native_fail(error);
}

/* Only real folders, regular files and links to such files count. */
static tdb_path_kind kind_of_entry(DIR *folder, const struct dirent *entry) {
    if (entry->d_type == DT_DIR || entry->d_type == DT_REG) {
        return entry->d_type == DT_DIR ? TDB_PATH_FOLDER : TDB_PATH_FILE;
    }
    struct stat facts;
    if (fstatat(dirfd(folder), entry->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISDIR(facts.st_mode)) {
        return TDB_PATH_FOLDER;
    }
    return fstatat(dirfd(folder), entry->d_name, &facts, 0) == 0 && S_ISREG(facts.st_mode)
               ? TDB_PATH_FILE
               : TDB_PATH_MISSING;
}

tdb_status tdb_native_list(void *context, const char *path, tdb_entry_visitor visit, void *state,
                           tdb_error *error) {
    (void)context;
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return tdb_native_fail(error);
    }
    tdb_status status = TDB_OK;
    for (const struct dirent *entry = readdir(folder); entry && status == TDB_OK;
         entry = readdir(folder)) {
        const tdb_path_kind kind = kind_of_entry(folder, entry);
        if (kind != TDB_PATH_MISSING && !tdb_same(entry->d_name, ".") &&
            !tdb_same(entry->d_name, "..")) {
            status = visit(state, entry->d_name, kind);
        }
    }
    closedir(folder);
    return status;
}

/* A pipe cannot be mapped, so its contents go into a file in memory first. */
static int spool(int descriptor) {
    const int copy = memfd_create("tunedb", MFD_CLOEXEC);
    char chunk[1 << 16];
    for (size_t total = 0; copy >= 0;) {
        const ssize_t size = read(descriptor, chunk, sizeof chunk);
        if (size == 0) {
            return copy;
        }
        total += size > 0 ? (size_t)size : 0;
        errno = total > MAX_PIPE_BYTES ? EFBIG : errno;
        if (size < 0 || total > MAX_PIPE_BYTES || !tdb_native_write(copy, chunk, (size_t)size)) {
            close(copy);
            break;
        }
    }
    return -1;
}

/* A database is in use for long, and a mapping would show what `cp` writes over it meanwhile. */
static void *copy_database(int descriptor, size_t size) {
    char *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED) {
        return copy;
    }
    madvise(copy, size, MADV_HUGEPAGE);
    /* What cannot be read stays zero, and fails the checksum. */
    ssize_t more = 1;
    for (size_t done = 0; done < size && more > 0; done += (size_t)more) {
        more = pread(descriptor, copy + done, size - done, (off_t)done);
    }
    return copy;
}

static void *map_or_copy(int descriptor, size_t size) {
    uint8_t start[64];
    const ssize_t length = pread(descriptor, start, sizeof start, 0);
    return length > 0 && tdb_file_has_magic((tdb_bytes){start, (size_t)length})
               ? copy_database(descriptor, size)
               : mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
}

static tdb_status map_regular(int descriptor, const void **bytes, size_t *size, tdb_error *error) {
    struct stat facts;
    if (descriptor < 0 || fstat(descriptor, &facts) != 0) {
        return tdb_native_fail(error);
    }
    const void *mapped = facts.st_size == 0 ? "" : map_or_copy(descriptor, (size_t)facts.st_size);
    if (mapped == MAP_FAILED) {
        return tdb_native_fail(error);
    }
    *bytes = mapped;
    *size = (size_t)facts.st_size;
    return TDB_OK;
}

tdb_status tdb_native_map(void *context, const char *path, const void **bytes, size_t *size,
                          tdb_error *error) {
    (void)context;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return tdb_native_fail(error);
    }
    struct stat facts;
    const bool is_regular = fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
    const int regular = is_regular ? descriptor : spool(descriptor);
    tdb_status status = is_regular ? tdb_native_note_version(path, &facts, error) : TDB_OK;
    status = status == TDB_OK ? map_regular(regular, bytes, size, error) : status;
    if (regular >= 0 && !is_regular) {
        close(regular);
    }
    close(descriptor);
    return status;
}

void tdb_native_unmap(void *context, const void *bytes, size_t size) {
    (void)context;
    if (size > 0) {
        munmap((void *)bytes, size);
    }
}

/* A pipe does not tell how much has been read from it, and has no limit. */
static tdb_status check_expansion(gzFile file, tdb_error *error) {
    const z_off_t unpacked = gztell(file);
    const z_off_t packed = unpacked > FREE_BYTES ? gzoffset(file) : -1;
    return packed < 0 || unpacked / MAX_EXPANSION <= packed
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_LIMIT,
                          "it unpacks to more than the limit of %d times its size. Unpack it first",
                          MAX_EXPANSION);
}

static tdb_status push_chunks(gzFile file, char *chunk, tdb_chunk_visitor visit, void *state,
                              tdb_error *error) {
    for (int size = gzread(file, chunk, CHUNK_BYTES); size > 0;
         size = gzread(file, chunk, CHUNK_BYTES)) {
        TDB_TRY(check_expansion(file, error));
        TDB_TRY(visit(state, chunk, (size_t)size));
    }
    int code = Z_OK;
    gzerror(file, &code);
    if (code == Z_ERRNO) {
        return tdb_native_fail(error);
    }
    if (code == Z_MEM_ERROR) {
        return TDB_FAIL_MEMORY(error);
    }
    return code == Z_OK ? TDB_OK
                        : TDB_FAIL(error, TDB_ERROR_IO, "the gzip data is damaged or cut short");
}

tdb_status tdb_native_stream(void *context, const char *path, tdb_chunk_visitor visit, void *state,
                             tdb_error *error) {
    (void)context;
    struct stat facts;
    if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode)) {
        TDB_TRY(tdb_native_note_version(path, &facts, error));
    }
    gzFile file = tdb_same(path, "-") ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (file == NULL) {
        return tdb_native_fail(error);
    }
    gzbuffer(file, CHUNK_BYTES / 2);
    char *chunk = malloc(CHUNK_BYTES);
    const tdb_status status =
        chunk ? push_chunks(file, chunk, visit, state, error) : TDB_FAIL_MEMORY(error);
    free(chunk);
    gzclose(file);
    return status;
}
