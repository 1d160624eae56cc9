# shellcheck shell=bash
# Bash completion for gltfaim. It reads the program's --help, so it knows no flag by itself.

# Prints the values that a line of help, "--flag PLACEHOLDER  Description", spells out.
_gltfaim_values() {
  local placeholder description list='^[a-z-]+(, [a-z-]+)* or [a-z-]+\.$'
  read -r _ placeholder description <<<"$1"
  if [[ $placeholder == BOOL ]]; then
    echo true false
  elif [[ $placeholder == *'|'* ]]; then
    tr '|' '\n' <<<"$placeholder" | grep '^[a-z]'
  elif [[ $description =~ $list ]]; then
    tr -d ',.' <<<"${description/ or / }"
  fi
}

_gltfaim() {
  local program=${1/#\~\//$HOME/} current=$2 previous=$3 command='' word help line='' words=''
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == -* ]] || command=${command:-$word}
  done
  help=$("$program" ${command:+"$command"} --help 2>/dev/null) || return
  if [[ $previous =~ ^-[a-z-]+$ ]]; then
    line=$(grep -E -- "^  (-.,)?$previous(,[^ ]+)? [^ ]" <<<"$help")
  fi

  case $line in
    *' FILE'*) compopt -o default ;;
    *' DIR '*) compopt -o dirnames ;;
    ?*) words=$(_gltfaim_values "$line") ;;
    *)
      if [[ $current == -* ]]; then
        words=$(sed -n 's/^  \(-.,\)\{0,1\}\(--[^ ]*\).*/\2/p' <<<"$help")
      elif [[ -z $command ]]; then
        words=$(sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\).*/\1/p' <<<"$help")
      else
        compopt -o default
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _gltfaim gltfaim
