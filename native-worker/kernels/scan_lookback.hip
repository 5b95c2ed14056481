// Decoupled look-back (Merrill and Garland, 2016). A tile publishes its own sum as soon as it has
// it, and its prefix once it has added up the tiles before it, back to one that has a prefix.
#include "waves.hip"

// The bytes from one tile's state to the next; 0 packs them.
#ifndef LOOKBACK_SCAN_STATE_ALIGNMENT
#define LOOKBACK_SCAN_STATE_ALIGNMENT 0
#endif

// Integers wrap, which only unsigned ones may.
#if defined(TDB_TYPE_I32)
typedef unsigned number;
#elif defined(TDB_TYPE_I64)
typedef unsigned long long number;
#else
typedef TDB_TYPE number;
#endif

// A state has a 64-bit word for each 32 bits of its value, and the same flag in the upper half of
// each. So it needs no fence: a reader who finds equal flags has the whole value. A flag holds the
// launch's number too, so states need no clearing between launches.
constexpr int STATE_WORDS = sizeof(number) / 4;
constexpr int STATE_STRIDE =
    LOOKBACK_SCAN_STATE_ALIGNMENT > 0 ? LOOKBACK_SCAN_STATE_ALIGNMENT / 8 : STATE_WORDS;

enum tile_status : unsigned {
    PENDING,
    HAS_SUM,
    HAS_PREFIX,
    STATUS_COUNT = 4
};

struct tile_states {
    unsigned long long *words;
    unsigned launch;

    __device__ void publish(unsigned tile, tile_status status, number value) const {
        const unsigned long long flag = launch * STATUS_COUNT + status;
        const tdb_words<number> halves = tdb_bit_cast<tdb_words<number>>(value);
        for (int word = 0; word < STATE_WORDS; word++) {
            tdb_store_relaxed(words + (size_t)tile * STATE_STRIDE + word,
                              flag << 32 | halves.at[word]);
        }
    }

    __device__ tile_status read(unsigned tile, number &value) const {
        tdb_words<number> halves;
        unsigned statuses[STATE_WORDS];
        for (int word = 0; word < STATE_WORDS; word++) {
            const unsigned long long bits =
                tdb_load_relaxed(words + (size_t)tile * STATE_STRIDE + word);
            halves.at[word] = (unsigned)bits;
            statuses[word] = (unsigned)(bits >> 32) - launch * STATUS_COUNT;
        }
        value = tdb_bit_cast<number>(halves);
        return statuses[0] == statuses[STATE_WORDS - 1] && statuses[0] <= HAS_PREFIX
                   ? (tile_status)statuses[0]
                   : PENDING;
    }
};

// The sum of this lane's value and of those before it.
__device__ inline number scan_wave(number value, int lane) {
#pragma unroll
    for (int distance = 1; distance < TDB_WAVE_SIZE; distance *= 2) {
        const number earlier = tdb_from_lane(value, (lane - distance) & (TDB_WAVE_SIZE - 1));
        value += lane >= distance ? earlier : number(0);
    }
    return value;
}

// Run by one whole wave, whose lanes read as many tiles at once. Gives the sum of all earlier
// tiles.
__device__ inline number look_back(tile_states states, unsigned tile, number sum, int lane) {
    if (lane == 0 && tile > 0) {
        states.publish(tile, HAS_SUM, sum);
    }
    number earlier = 0;
    for (long long other = (long long)tile - 1 - lane;; other -= TDB_WAVE_SIZE) {
        number value = 0;
        tile_status status = other < 0 ? HAS_PREFIX : PENDING;
        int last;
        do {
            status = status == PENDING ? states.read((unsigned)other, value) : status;
            last = tdb_first_lane(status == HAS_PREFIX);
        } while (tdb_first_lane(status == PENDING) < last);
        earlier += lane <= last ? value : number(0);
        if (last < TDB_WAVE_SIZE) {
            break;
        }
    }
    earlier = tdb_from_lane(scan_wave(earlier, lane), TDB_WAVE_SIZE - 1);
    if (lane == 0) {
        states.publish(tile, HAS_PREFIX, earlier + sum);
    }
    return earlier;
}
