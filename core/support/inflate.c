/* Unpacks a zlib or gzip stream that is all in memory. */
#include "support/inflate.h"

/* The header names the method, has no dictionary, and is a multiple of 31. */
bool tdb_is_deflated(tdb_text data) {
    const uint8_t *bytes = (const uint8_t *)data.start;
    return data.length > 2 && bytes[0] == 0x78 && (bytes[1] & 0x20) == 0 &&
           (bytes[0] << 8 | bytes[1]) % 31 == 0;
}

#ifdef TDB_HAS_ZLIB

#include <zlib.h>

enum {
    CHUNK_BYTES = 1 << 18,
    EITHER_HEADER = 32,
};

static tdb_status drain(z_stream *stream, tdb_buffer *out, tdb_error *error) {
    int result = Z_OK;
    while (result == Z_OK) {
        if (out->size > (size_t)TDB_MAX_INFLATED_MEBIBYTES << 20) {
            return TDB_FAIL(error, TDB_ERROR_LIMIT,
                            "the file unpacks to more than the limit of %d MiB",
                            TDB_MAX_INFLATED_MEBIBYTES);
        }
        stream->next_out = (Bytef *)tdb_buffer_reserve(out, CHUNK_BYTES);
        stream->avail_out = CHUNK_BYTES;
        TDB_TRY(tdb_buffer_status(out, error));
        result = inflate(stream, Z_NO_FLUSH);
        tdb_buffer_commit(out, (char *)stream->next_out);
        if (result == Z_STREAM_END &&
            tdb_is_gzipped((tdb_text){(const char *)stream->next_in, stream->avail_in})) {
            result = inflateReset(stream);
        }
    }
    if (result == Z_MEM_ERROR) {
        return TDB_FAIL_MEMORY(error);
    }
    return result == Z_STREAM_END
               ? TDB_OK
               : TDB_FAIL(error, TDB_ERROR_INPUT, "the zlib data is damaged or cut short");
}

tdb_status tdb_inflate(tdb_text data, tdb_buffer *out, tdb_error *error) {
    z_stream stream = {.next_in = (Bytef *)data.start, .avail_in = (uInt)data.length};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) {
        return TDB_FAIL_MEMORY(error);
    }
    const tdb_status status = drain(&stream, out, error);
    inflateEnd(&stream);
    return status;
}

#else

tdb_status tdb_inflate(tdb_text data, tdb_buffer *out, tdb_error *error) {
    (void)data;
    (void)out;
    return TDB_FAIL(error, TDB_ERROR_UNSUPPORTED,
                    "this tunedb was built without zlib. Install zlib1g-dev and build again");
}

#endif
