# shellcheck shell=bash
# Completion for gavel, as `gavel --bash-completion` prints it. It needs the bash-completion package.

# _gavel_offer WORDS [PREFIX]: adds each word that, after PREFIX, continues what was typed.
_gavel_offer() {
  local word offered
  read -ra offered <<<"$1"
  for word in "${offered[@]}"; do
    [[ "${2-}$word" != "$cur"* ]] || COMPREPLY+=("${2-}$word")
  done
}

# _gavel_value COMMAND OPTION PROBLEM
_gavel_value() {
  case "$2 ${facts["value $1 $2"]-}" in
    *" FILE" | *" PROGRAM") _filedir ;;
    *" DIR") _filedir -d ;;
    "--profile "*) _gavel_offer "${facts["profiles $3"]-}" ;;
    *) _gavel_offer "${facts["choices $1 $2"]-}" ;;
  esac
}

# _gavel_operand COMMAND INDEX: fails if the command takes no such operand.
_gavel_operand() {
  local kinds kind
  read -ra kinds <<<"${facts["operands $1"]-}"
  kind=${kinds[$2]-}
  [[ -n "$kind" || "${kinds[*]}" != *... ]] || kind=${kinds[-1]}
  case "$kind" in
    "") return 1 ;;
    PROBLEM | "[PROBLEM]")
      # Where the problem may be left out, this may be the next operand.
      if [[ "${kinds[*]}" == "[PROBLEM] "* ]]; then
        _filedir
      else
        _filedir '@(zip|kpp|tar|gz|tgz|bz2|tbz2|xz|txz|zst|7z|rar)'
        # With a pattern, bash-completion 2.11 misses the folders once a space has been escaped.
        _filedir -d
      fi
      _gavel_offer "${facts[problems]-}" "${cur%"${cur##*,}"}"
      ;;
    DEST) _filedir -d ;;
    *) _filedir ;;
  esac
  return 0
}

_gavel() {
  # commands, problems       their names
  # operands COMMAND         as its usage line shows them
  # options COMMAND          their long forms
  # value COMMAND OPTION     what the help calls the value, if the option takes one
  # choices COMMAND OPTION   the values, if they are a fixed set
  # profiles PROBLEM         its generators' profiles
  local -A facts=(
    # {{facts}}
  )
  local cur prev words cword split
  COMPREPLY=()
  _init_completion -s -n : || return

  local command=${words[1]-}
  if ((cword == 1)); then
    if [[ "$cur" == -* ]]; then _gavel_offer "--help --version"; else _gavel_offer "${facts[commands]} help"; fi
    return
  fi
  if [[ "$command" == help ]]; then
    ((cword > 2)) || _gavel_offer "${facts[commands]}"
    return
  fi

  local i operands=() option="" only_operands=false
  for ((i = 2; i < cword; i++)); do
    if [[ -n "$option" ]]; then
      option=""
    elif $only_operands || [[ "${words[i]}" != -?* ]]; then
      operands+=("${words[i]}")
    elif [[ "${words[i]}" == -- ]]; then
      only_operands=true
    elif [[ -n "${facts["value $command ${words[i]}"]-}" ]]; then
      option=${words[i]}
    fi
  done
  if [[ "$split" == true ]]; then option=$prev; fi

  if [[ -n "$option" ]]; then
    _gavel_value "$command" "$option" "${operands[0]-}"
  elif $only_operands; then
    _gavel_operand "$command" "${#operands[@]}"
  elif [[ "$cur" == -* ]] || ! _gavel_operand "$command" "${#operands[@]}"; then
    _gavel_offer "${facts["options $command"]-}"
  fi
  # Readline replaces only what follows a colon, unless that is quoted.
  [[ "$cur" == [\"\']* || "${cur%:*}" == *\\ ]] || __ltrim_colon_completions "${cur//\\/}"
}

complete -F _gavel gavel
