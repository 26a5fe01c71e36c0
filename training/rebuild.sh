#!/usr/bin/env bash
# Rebuild the shipped models that learn from our own labels, into WORK_FOLDER.
# Usage: training/rebuild.sh DATA_FOLDER WORK_FOLDER [STEP...]
# Without steps it takes them all, in about five and a half hours of one core.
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
  local pass=$1 rate=$2 base=$work/judge-$(($1 - 1))/checkpoint
  shift 2
  [ "$pass" -gt 1 ] || base=cross-encoder/nli-deberta-v3-xsmall
  subshrink train judge "$@" --data "$data" --base "$base" --seed "$pass" \
    --learning-rate "$rate" --checkpoint-only -o "$work/judge-$pass"
}

spans() {
  spans_pass spans-1 sentence-transformers/all-MiniLM-L12-v2 0 2e-4 \
    "$data/dialogue/train.jsonl" "$here"/{speech-1-labels,news-labels,traps}.jsonl
  spans_pass spans-2 "$work/spans-1/checkpoint" 2 2e-4 "$here"/{speech-2-labels,traps}.jsonl
  # unsure-labels.jsonl holds the lines on which the first model was least sure.
  local every=("$data/dialogue/train.jsonl")
  every+=("$here"/{speech-{1,2,3}-labels,unsure-labels,news-labels,traps}.jsonl)
  spans_pass spans-3 "$work/spans-2/checkpoint" 3 1.5e-4 "${every[@]}"
  # Its first six layers learn from all twelve, and see each message four times.
  spans_pass neural "$work/spans-3/checkpoint" 4 2e-4 "${every[@]}" "$here"/messages.jsonl{,,,} \
    --teacher "$work/spans-3/checkpoint" --layers 6
}

# From the second pass on, most wordings are ones that an earlier judge chose, or was unsure of.
judge_start() {
  judge_pass 1 8e-5 "$data"/judged/{train,hard-train}.jsonl "$graded/speech-1.jsonl"
  judge_pass 2 7e-5 "$graded"/{speech-2,news-1,traps}.jsonl
  judge_pass 3 7e-5 "$graded"/{speech-3,messages-1,condensed,news-2}.jsonl
  judge_pass 4 4e-5 "$graded"/{speech-4,traps}.jsonl
  judge_pass 5 6e-5 "$graded/speech-5.jsonl" "$data/judged/hard-train.jsonl"
  judge_pass 6 6e-5 "$graded"/{speech-6,rephrased}.jsonl
  judge_pass 7 5e-5 "$graded"/{news-3,traps-2}.jsonl "$data/judged/train.jsonl"
  judge_pass 8 5e-5 "$graded"/{messages-2,speech-7}.jsonl
}

# The calibration reads the span model that is installed, so install that first. It leaves out
# messages-1.jsonl, whose messages the span model knows by heart.
judge_finish() {
  local more=("$data"/judged/{train,hard-train}.jsonl)
  more+=("$graded"/{held-out,speech-{1,2,3},news-{1,2},messages-2,rephrased}.jsonl)
  subshrink train judge "$graded"/{messages-3,traps-3,speech-4}.jsonl "${more[@]/#/--calibrate-on=}" \
    --data "$data" --base "$work/judge-8/checkpoint" --seed 9 --learning-rate 3e-5 -o "$work/judge"
}

breaks() {
  subshrink train breaks "$data/breaks.jsonl.xz" --speech "$data/dialogue/unlabelled.jsonl.xz" \
    --speech-words 700000 --grades "$here/gaps.jsonl" -o "$work/en-breaks.npz"
}

[ $# -gt 0 ] || set -- spans breaks judge_start judge_finish
for step in "$@"; do "$step"; done
