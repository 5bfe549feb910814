# shellcheck shell=bash
# Bash completion. It asks the tool, so it knows whatever the installed version does.
_lockstep() {
  local tool=$1 word=$2 previous=$3 choices
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$tool" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
  else
    case $previous in
      -p | --problem) choices=$("$tool" list 2>/dev/null | grep -x '[a-z-]\+') ;;
      --strategy) choices=$("$tool" list 2>/dev/null | sed -n 's/^    \([a-z0-9-]*\) .*/\1/p') ;;
      --solver) choices="reference treap splay fast" ;;
      --to) choices="plain kattis kattis-2025 domjudge dmoj cms hydro" ;;
      --compare) choices="tokens lines exact unordered" ;;
      --conventions) choices="testlib kattis" ;;
      *) [[ $word != -* ]] ||
        choices=$("$tool" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z-]+' | sort -u) ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}
complete -o default -F _lockstep lockstep
