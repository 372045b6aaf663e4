# zsh completion for kraftlet-exporter, after compinit: source <(kraftlet-exporter completion zsh)
_kraftlet_exporter() {
  local -a answers
  answers=("${(@f)$(${~words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)}")
  compset -P '--*='
  case ${answers[-1]} in
    :0) _files ;;
    :6) compadd -S '' -- "${(@)answers[1,-2]}" ;;
    *) compadd -- "${(@)answers[1,-2]}" ;;
  esac
}
compdef _kraftlet_exporter kraftlet-exporter
