#!/usr/bin/env bash
# Rebuild the shipped models that learn from our own labels, into WORK_FOLDER.
# Usage: training/rebuild.sh DATA_FOLDER WORK_FOLDER [STEP...]
# Without steps it takes them all, in about three and a half hours of one core.
set -euo pipefail
data=$1 work=$2 here=$(dirname "$0") graded=$(dirname "$0")/judged
shift 2
mkdir -p "$work"

spans_pass() {
  local name=$1 base=$2 seed=$3 rate=$4
  shift 4
  subshrink train neural "$@" "$data"/pairs/clarke-{spoken,written}-train.jsonl --data "$data" \
    --base "$base" --epochs 1 --seed "$seed" --learning-rate "$rate" -o "$work/$name"
}

judge_pass() {
  local name=$1 base=$2 seed=$3 rate=$4
  shift 4
  subshrink train judge "$@" --data "$data" --base "$base" --seed "$seed" \
    --learning-rate "$rate" -o "$work/$name"
}

spans() {
  spans_pass spans-1 sentence-transformers/all-MiniLM-L12-v2 0 2e-4 \
    "$data/dialogue/train.jsonl" "$here"/{speech-1-labels,news-labels,traps}.jsonl
  spans_pass spans-2 "$work/spans-1/checkpoint" 2 2e-4 "$here"/{speech-2-labels,traps}.jsonl
  # unsure-labels.jsonl holds the lines on which the first model was least sure.
  spans_pass neural "$work/spans-2/checkpoint" 3 1.5e-4 "$data/dialogue/train.jsonl" \
    "$here"/{speech-{1,2,3}-labels,unsure-labels,news-labels,traps}.jsonl
}

# Each pass sees its wordings once.
judge_start() {
  judge_pass judge-1 cross-encoder/nli-deberta-v3-xsmall 1 8e-5 --checkpoint-only \
    "$data"/judged/{train,hard-train}.jsonl "$graded/speech-1.jsonl"
  judge_pass judge-2 "$work/judge-1/checkpoint" 2 7e-5 --checkpoint-only \
    "$graded"/{speech-2,news-1,traps}.jsonl
  judge_pass judge-3 "$work/judge-2/checkpoint" 3 7e-5 --checkpoint-only \
    "$graded"/{speech-3,messages-1,condensed,news-2}.jsonl
}

# The calibration reads the span and message models that are installed, so install those first.
judge_finish() {
  local more=("$data"/judged/{train,hard-train}.jsonl)
  more+=("$graded"/{held-out,speech-{1,2,3},news-{1,2},messages-1,condensed}.jsonl)
  judge_pass judge "$work/judge-3/checkpoint" 4 4e-5 "$graded"/{speech-4,traps}.jsonl \
    "${more[@]/#/--calibrate-on=}"
}

messages() {
  subshrink train messages "$here/messages.jsonl" -o "$work/messages/model.json"
}

breaks() {
  subshrink train breaks "$data/breaks.jsonl.xz" --speech "$data/dialogue/unlabelled.jsonl.xz" \
    --speech-words 700000 --grades "$here/gaps.jsonl" -o "$work/en-breaks.npz"
}

[ $# -gt 0 ] || set -- spans messages breaks judge_start judge_finish
for step in "$@"; do "$step"; done
