#!/bin/sh
# Runs the command once for each line of standard input that starts with "TRY:".
# The rest of the line is the command's input, or with --words its last
# arguments. Each run must fail with status 1.
set -fu
words=false
if [ "$1" = --words ]; then
  words=true
  shift
fi
sed -n 's/^TRY: *//p' | while IFS= read -r line; do
  if $words; then
    # shellcheck disable=SC2086
    "$@" $line 2>&1 </dev/null
  else
    printf '%b' "$line" | "$@" 2>&1
  fi
  [ $? = 1 ] || exit 1
done
