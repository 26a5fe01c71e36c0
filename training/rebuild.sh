#!/usr/bin/env bash
# Rebuild the shipped neural model in three passes, about 90 minutes of one core in all.
# Usage: training/rebuild.sh DATA_FOLDER WORK_FOLDER
set -euo pipefail
data=$1 work=$2 here=$(dirname "$0")
clarke=("$data"/pairs/clarke-{spoken,written}-train.jsonl)

stage() {
  local name=$1 base=$2 seed=$3 rate=$4
  shift 4
  subshrink train neural "$@" "${clarke[@]}" --data "$data" --base "$base" --epochs 1 \
    --seed "$seed" --learning-rate "$rate" -o "$work/$name"
}

stage first sentence-transformers/all-MiniLM-L12-v2 0 2e-4 \
  "$data/dialogue/train.jsonl" "$here"/{speech-1-labels,news-labels,traps}.jsonl
stage second "$work/first/checkpoint" 2 2e-4 "$here"/{speech-2-labels,traps}.jsonl
# unsure-labels.jsonl holds the lines on which the first model was least sure.
stage model "$work/second/checkpoint" 3 1.5e-4 \
  "$data/dialogue/train.jsonl" "$here"/{speech-{1,2,3}-labels,unsure-labels,news-labels,traps}.jsonl
