#!/bin/sh
# Usage: time_scan.sh BENCHMARK. Prints the nanoseconds that $TUNEDB_CONFIG takes in rocPRIM's
# benchmark_device_scan, which must be built with -DBENCHMARK_CONFIG_TUNING=ON.
set -eu

setting() {
  echo ",$TUNEDB_CONFIG" | sed -n "s/.*,$1=\([^,]*\).*/\1/p"
}

case $TUNEDB_PROBLEM in
'scan i8') type=int8_t ;;
'scan i16') type=short ;;
'scan i32') type=int ;;
'scan i64') type=int64_t ;;
'scan i128') type=rocprim::int128_t ;;
'scan f16') type=rocprim::half ;;
'scan f32') type=float ;;
'scan f64') type=double ;;
*) type=none ;;
esac

# The benchmark has no parameter for the alignment.
case $(setting lookback_scan_state_alignment) in
'' | 0) ;;
*) type=none ;;
esac

filter="\"exclusive\":\"false\",\"value_type\":\"$type\".*\"bs\":$(setting block_size),"
filter="$filter\"ipt\":$(setting items_per_thread),.*$(setting block_scan_algo)"
report=$("$1" --name_format json --benchmark_format=json "--benchmark_filter=$filter")

# The time is for the problem's 32 Mi items, whatever the benchmark's own size.
echo "$report" | awk -F '[:,]' '
  /"items_per_second"/ { speed = $2 }
  END { if (speed + 0 > 0) printf "%.1f\n", 33554432e9 / speed; else print "invalid" }'
