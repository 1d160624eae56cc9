#!/bin/bash
# Usage: manual.sh PROGRAM OUTPUT
# Writes the man page, from what the program and each of its commands say to --help.
set -euo pipefail
program=$1
output=$2

overview=$("$program" --help)
page=$(
  {
    echo "$overview"
    for command in $(echo "$overview" | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\).*/\1/p'); do
      echo
      "$program" "$command" --help
    done
  } | awk -v version="$("$program" --version)" -f "$(dirname "$0")/manual.awk"
)
echo "$page" >"$output"
