#compdef tunedb tunedb-worker
# Completes both programs from what they print.
local -a command=("$words[1]") choices
[[ $service == tunedb-worker ]] || ((CURRENT == 2)) || command+=("$words[2]")
if [[ $PREFIX == -* ]]; then
  choices=(${(f)"$($command --help 2>/dev/null |
    sed -nE 's/^  (-o, )?(--[a-z0-9-]+)( [^ ]+)?  +(.*)/\2:\4/p')"})
  _describe option choices
elif [[ $service == tunedb ]] && ((CURRENT == 2)); then
  choices=(${(f)"$($command --help | sed -nE 's/^  ([a-z]+)  +(.*)/\1:\2/p')"})
  _describe command choices
else
  _files
fi
