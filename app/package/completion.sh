# shellcheck shell=bash
# Bash completion for smokestack. The build appends _smokestack_words, which knows the commands, the
# options and, for an option that takes one, its values.

_smokestack_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$cur")
}

_smokestack() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword split values word operands command=
    _init_completion -s || return

    if [[ $prev == --* ]] && values=$(_smokestack_words "$prev"); then
        case $values in
        DIR) _filedir -d ;;
        FILE) _filedir ;;
        *) _smokestack_offer "$values" ;;
        esac
        return
    fi

    for word in "${words[@]:1:cword-1}"; do
        operands=$(_smokestack_words "operands-$word") && command=$word && break
    done
    if [[ -z $command ]]; then
        _smokestack_offer "$(_smokestack_words commands) ${cur:+--help --version}"
    elif [[ $cur == -* || -z $operands ]]; then
        _smokestack_offer "$(_smokestack_words "options-$command")"
    elif [[ $operands == *.json* ]]; then
        _filedir json
    else
        [[ $operands != SCENE ]] || _filedir '@(yaml|yml|json)'
        _smokestack_offer "$(_smokestack_words scenes)"
    fi
}

complete -F _smokestack smokestack

