# Completion for bash. Commands, options and passes are read from the program itself, so this file needs no
# change when they do.

_passfuzz_commands() {
    "$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

# Long options are offered with as many dashes as were typed; one that takes a value ends in "=".
_passfuzz_options() {
    local dashes=-
    [[ $3 == - || $3 == --* ]] && dashes=--
    "$1" "$2" --help 2>/dev/null | sed -nE "s/^  (-., )?--([a-z-]+=?).*/$dashes\\2/p"
}

_passfuzz_passes() {
    "$1" opt --print-passes | sed -nE '/analyses.*:$/,/passes.*:$/d; s/^  ([a-z0-9-]+).*/\1/p'
}

_passfuzz() {
    # The shell cuts words at "=", so the whole word is taken from the line.
    local line=${COMP_LINE:0:COMP_POINT} program=${COMP_WORDS[0]/#\~/$HOME}
    local word=${line##*[[:space:]]}
    COMPREPLY=()
    if [ "$COMP_CWORD" = 1 ]; then
        mapfile -t COMPREPLY < <(compgen -W "$(_passfuzz_commands "$program") --help --version" -- "$word")
    elif [[ $word == -*passes=* ]]; then
        local pipeline=${word#*=}
        local last=${pipeline##*,}
        mapfile -t COMPREPLY < <(compgen -P "${pipeline%"$last"}" -W "$(_passfuzz_passes "$program")" -- "$last")
    elif [[ $word == -* && $word != *=* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$(_passfuzz_options "$program" "${COMP_WORDS[1]}" "$word")" -- "$word")
        [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -o default -F _passfuzz passfuzz
