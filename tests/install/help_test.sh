#!/bin/bash
# The installed man page and completion agree with the program.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"
install_project
PATH=$work/prefix/bin:$PATH

page=prefix/share/man/man1/gltfaim.1
expect "groff's warnings" "$(groff -man -ww -z "$page" 2>&1)" ""
manual=$(groff -man -Tascii -P-cbou "$page" | tr -s ' \n' ' ')
for command in apply check list infer preview schema studio; do
  # Every option, description and example; the rest is headings.
  lines=$(gltfaim "$command" --help | sed -n 's/,--/, --/; s/^  *//p' | tr -s ' ')
  while read -r line; do
    [[ $manual == *"$line"* ]] || expect "A line of the manual" "(missing)" "$line"
  done <<<"$lines"
done
[[ $manual == *"EXIT STATUS 0 done"* ]]

# shellcheck source=/dev/null
source prefix/share/bash-completion/completions/gltfaim

# completes WORD... EXPECTED: the offers for the last word, or the kind of path left to Bash.
completes() {
  local COMP_WORDS=(gltfaim "${@:1:$#-1}") COMP_CWORD=$(($# - 1)) COMPREPLY=() paths=''
  # shellcheck disable=SC2317  # The completion calls it.
  compopt() { paths="<$2>"; }
  _gltfaim gltfaim "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
  expect "The completion of '${COMP_WORDS[*]}'" "${COMPREPLY[*]}$paths" "${*: -1}"
}

completes '' 'apply check list infer preview schema studio'
completes -q pre preview
completes --vers --version
completes apply --out '--output --out-dir'
completes check --to --tolerance
completes list --to ''
completes apply --mode '' 'look-at align-normal turn-toward reach plant stand copy-rotation wheel'
completes apply --facing = o opposite
completes apply --hinge '' 'up none'
completes apply --contact '' 'true false center'
completes apply --speed '' ''
completes apply -r '' '<default>'
completes apply --out-dir '' '<dirnames>'
completes apply --strict '' '<default>'
