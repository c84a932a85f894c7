# For calls that only niu's imitation can serve: the program is absent, the arguments are too long for Windows, or one
# is /dev/null, which Windows programs do not know. The guards add the checks that the imitations lack.
niubash_only_run() {
  local IFS=' '
  local words=" $* "
  if [ ${#words} -lt 30000 ] && [[ $words != *" /dev/null "* ]] && type -P "$1" >/dev/null; then
    niubash_only_real "$@" || return
  elif [[ $1 == rm || $1 == rmdir || $1 == mkdir ]]; then
    niubash_only_guard "$@" || return
  else
    builtin command "$@" || return
  fi
}

niubash_only_guard() {
  local tool=$1 word options= paths=() failure status=0
  shift
  for word; do
    case $options:$tool:$word in
      *--:*) paths+=("$word") ;;
      *:--) options+=-- ;;
      *:rm:--recursive) options+=r ;;
      *:rm:--force) options+=f ;;
      *:mkdir:--parents | *:mkdir:-p) options+=p ;;
      *:rm:-*[!rRf]* | *:rmdir:-* | *:mkdir:-*)
        echo "$tool: Niubash's built-in $tool cannot honour '$word'. It has only rm -r, rm -f and mkdir -p." >&2
        return 1 ;;
      *:rm:-?*) options+=${word#-} ;;
      *) paths+=("$word") ;;
    esac
  done
  [[ ${#paths[@]} == 0 && $options != *f* ]] && echo "$tool: missing operand" >&2 && return 1
  for word in "${paths[@]}"; do
    [[ $word == -* ]] && word=./$word
    failure=
    case $tool in
      mkdir)
        if [[ $options != *p* && -e $word ]]; then failure='File exists'
        elif [[ $options != *p* && ! -d $(dirname "$word") ]]; then failure='No such file or directory'
        else builtin command mkdir "$word" || status=1
        fi ;;
      *)
        if [[ ! -e $word && ! -L $word ]]; then [[ $options == *f* ]] || failure='No such file or directory'
        elif [[ $tool == rm && $options != *[rR]* && -d $word && ! -L $word ]]; then failure='Is a directory'
        elif [[ /${word%/} == */. || /${word%/} == */.. || $word -ef / ]]; then failure='Invalid argument'
        elif ! builtin command "$tool" "$word"; then status=1
        elif [[ -e $word ]]; then failure='Directory not empty'
        fi ;;
    esac
    [ -z "$failure" ] || { echo "$tool: '$word': $failure" >&2; status=1; }
  done
  return $status
}
