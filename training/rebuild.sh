#!/usr/bin/env bash
# Rebuild the shipped neural model: three large teachers, then the small student.
# Usage: training/rebuild.sh DATA_FOLDER WORK_FOLDER [teachers|student]
set -euo pipefail
data=$1 work=$2 step=${3:-all}
here=$(dirname "$0")
train="${SUBSHRINK:-subshrink} train neural"
pairs=$data/pairs
labelled=(
  "$data/dialogue/train.jsonl" "$here"/{speech-labels,news-labels,traps}.jsonl
  "$pairs"/clarke-{spoken,written}-train.jsonl --data "$data"
)

teacher() {
  local name=$1
  shift
  $train "${labelled[@]}" --base "${TEACHER_BASE:-FacebookAI/roberta-large}" --as-teacher \
    --learning-rate 3e-5 -o "$work/$name" "$@" 2>&1 | sed "s/^/$name: /"
}

if [ "$step" != student ]; then
  teacher plain --seed 1 --epochs 3 &
  teacher news --seed 2 --epochs 3 --auxiliary "$pairs/google-train-cased.jsonl.gz" &
  teacher speech --seed 3 --epochs 3 --batch-size 48 --auxiliary "$pairs/disfl-qa-train.jsonl.gz" \
    --auxiliary "$pairs/rev-verbatim-train.jsonl.gz" &
  wait
fi

if [ "$step" != teachers ]; then
  # The speech is listed twice, to be seen once more with other context and punctuation.
  $train "${labelled[@]}" --base "${STUDENT_BASE:-sentence-transformers/all-MiniLM-L6-v2}" \
    --teacher="$work"/{plain,news,speech} \
    --unlabelled="$data"/{dialogue/unlabelled.jsonl.xz{,},lm-text/masc.txt.xz} \
    --unlabelled="$pairs"/{google-train-{cased,lowercased},rev-verbatim-train,disfl-qa-train}.jsonl.gz \
    --epochs 8 --batch-size 256 --learning-rate 4e-4 -o "$work/${STUDENT:-student}"
fi
