# Completes tunedb and tunedb-worker from what they print.
_tunedb() {
  local word=$2 previous=$3 command=("$1") words
  [[ $1 == *-worker ]] || ((COMP_CWORD == 1)) || command+=("${COMP_WORDS[1]}")
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  if [[ $previous == --arch ]]; then
    words=$("${1%-worker}" devices | grep -oE '\b(gfx|sm_)[0-9a-f]+' | sort -u)
  elif [[ $word == -* ]]; then
    words="--help $("${command[@]}" --help 2>/dev/null | grep -oE '^  (-o, )?--[a-z0-9-]+' | tr -d ,)"
  elif [[ $1 != *-worker ]] && ((COMP_CWORD == 1)); then
    words=$("$1" --help | grep -oE '^  [a-z]+  ')
  elif [[ $previous == logic ]]; then
    words=$("$1" logic --help | grep -oE '^  [a-z]+ [A-Z]' | cut -d ' ' -f 3)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _tunedb tunedb tunedb-worker
