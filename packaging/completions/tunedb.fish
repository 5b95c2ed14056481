# Completes tunedb and tunedb-worker from what they print.
function __tunedb_options
    $argv --help 2>/dev/null | string replace -rf '^  (?:-o, )?(--[a-z0-9-]+)(?: \S+)?  +' '$1\t'
end

complete -c tunedb -f -n 'test (count (commandline -opc)) = 1' \
    -a '(tunedb --help | string replace -rf "^  ([a-z]+)  +" \'$1\t\')'
complete -c tunedb -n 'string match -q -- "-*" (commandline -ct)' \
    -a '(__tunedb_options (commandline -opc)[1..2])'
complete -c tunedb-worker -n 'string match -q -- "-*" (commandline -ct)' \
    -a '(__tunedb_options tunedb-worker)'
