# Turns the program's help, followed by that of each command, into a man page.
# A record is a paragraph, and a field is a line.
BEGIN { RS = ""; FS = "\n" }

function roff(text) {
  gsub(/\\/, "\\e", text)
  gsub(/-/, "\\-", text)
  gsub(/'/, "\\(aq", text)
  return "\\&" text
}

function heading() { return roff(substr($1, 1, length($1) - 1)) }

# The paragraph's "  -o,--output FILE  Description" lines, less the options of every command.
function entries(    i, line, names, value, text, is_common) {
  for (i = 2; i <= NF; i++) {
    line = $i
    if (match(line, /^  [^ ]+( [^ ]+)?/)) {
      split(substr(line, 3, RLENGTH - 2), words, " ")
      line = substr(line, RLENGTH + 1)
      names = words[1]
      value = words[2] == "" ? "" : " \\fI" roff(words[2]) "\\fR"
      if (command == "") common[names]
      is_common = command != "" && names in common
      gsub(/,/, ", ", names)
      if (!is_common) text = text ".TP\n\\fB" roff(names) "\\fR" value "\n"
    }
    sub(/^ +/, "", line)
    if (line != "" && !is_common) text = text roff(line) "\n"
  }
  return text
}

NR == 1 { summary = $1; sub(/^gltfaim /, "", summary); sub(/\.$/, "", summary); next }

$2 ~ /^Usage: / {
  split($2, words, " ")
  command = words[3]
  synopsis = synopsis "\\fBgltfaim " roff(command) "\\fR"
  synopsis = synopsis roff(substr($2, length("Usage: gltfaim " command) + 1)) "\n.br\n"
  commands = commands ".SS gltfaim " roff(command) "\n" roff($1) ".\n"
  next
}

$1 == "Commands:" { next }

$1 == "Examples:" {
  for (i = 2; i <= NF; i++) if (!seen[$i]++) examples = examples roff(substr($i, 3)) "\n"
  next
}

# Several commands take the rule keys, which get one section of their own.
$1 ~ /^Keys / {
  if (!takes_keys[command]++) commands = commands ".PP\nIt also takes the \\fBRULE KEYS\\fR.\n"
  if (!seen[$1]++) keys = keys ".SS " heading() "\n" entries()
  next
}

$1 ~ /:$/ {
  if (command == "") options = options entries()
  else if ($1 ~ /^(Options|Positionals):/) commands = commands entries()
  else commands = commands ".PP\n" heading() ":\n" entries()
  next
}

{ for (i = 1; i <= NF; i++) if (sub(/^Exit status: /, "", $i)) status = $i }

END {
  printf ".TH GLTFAIM 1 \"\" \"%s\" \"User Commands\"\n.nh\n.ad l\n", version
  printf ".SH NAME\ngltfaim \\- %s\n", summary
  printf ".SH SYNOPSIS\n%s", synopsis
  printf ".SH OPTIONS\n%s", options
  printf ".SH COMMANDS\n%s", commands
  printf ".SH RULE KEYS\nEach is a flag and, without the dashes, a key of a rule file.\n%s", keys
  printf ".SH EXIT STATUS\n%s\n", roff(status)
  printf ".SH EXAMPLES\n.nf\n%s.fi\n", examples
}
