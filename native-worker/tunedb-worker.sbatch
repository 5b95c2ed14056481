#!/bin/bash
#SBATCH --job-name=tunedb
#SBATCH --nodes=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --open-mode=append
#SBATCH --output=tunedb-%A_%a.log

# Tunes one shard for each task of a job array, into results/SHARD.debug:
#
#   sbatch --array=0-7 --gres=gpu:8 --exclusive --time=8:00:00 tunedb-worker.sbatch \
#     --problems shapes.csv --space greedy
#
# Its arguments go to the worker, which TUNEDB_WORKER names unless it is on the PATH. A task that is
# killed or about to run out of time requeues itself and resumes. Submitting the same array again
# resumes too.

most_restarts=10

"${TUNEDB_WORKER:-tunedb-worker}" -o 'results/%a.debug' "$@" &
worker=$!
trap 'requeue=yes; kill -TERM $worker' USR1
trap 'cancelled=yes; kill -TERM $worker' TERM

# A trap ends the wait, but not yet the worker.
wait $worker
status=$?
if [[ $requeue || $cancelled ]]; then
  wait $worker
  status=$?
fi

if [[ ! $cancelled ]] && ((status > 128 && ${SLURM_RESTART_COUNT:-0} < most_restarts)); then
  # One task's job id is also the whole array's, so a task goes by its index.
  scontrol requeue "${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}"
fi
exit $status
