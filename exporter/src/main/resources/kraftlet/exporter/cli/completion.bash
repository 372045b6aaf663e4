# bash completion for kraftlet-exporter: source <(kraftlet-exporter completion bash)
_kraftlet_exporter() {
  local line=${COMP_LINE:0:COMP_POINT} words answer typed
  # COMP_WORDS is also split at = and :, which options and context names hold.
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  typed=${words[${#words[@]} - 1]}
  typed=${typed#--*=}
  COMPREPLY=()
  while IFS= read -r answer; do
    case $answer in
      :0) ;;
      :4) compopt +o default 2>/dev/null ;;
      :6) compopt +o default -o nospace 2>/dev/null ;;
      # bash replaces only $2, the end of what was typed.
      *) COMPREPLY+=("${answer#"${typed%"$2"}"}") ;;
    esac
  done < <("${1/#\~/$HOME}" __complete "${words[@]:1}" 2>/dev/null)
  return 0
}
complete -o default -F _kraftlet_exporter kraftlet-exporter
