# For calls that only niu's imitation can serve: the program is absent, the arguments are too long for Windows, or one
# is /dev/null, which Windows programs do not know. The guards add the checks that the imitations lack.
niubash_only_guard() {
  local tool=$1 word options= operands= ended= status=0
  case $tool in rm | rmdir | mkdir) shift ;; *) builtin command "$@" || return; return 0 ;; esac
  for word; do
    case $options:$tool:$word in
      *--:*) operands=some ;;
      *:--) options+=-- ;;
      *:rm:--recursive) options+=r ;;
      *:rm:--force) options+=f ;;
      *:mkdir:--parents | *:mkdir:-p) options+=p ;;
      *:rm:-*[!rRf]* | *:rmdir:-* | *:mkdir:-*)
        echo "$tool: The built-in $tool of Niubash cannot honour $word. It has only rm -r, rm -f and mkdir -p." >&2
        return 1 ;;
      *:rm:-?*) options+=${word#-} ;;
      *) operands=some ;;
    esac
  done
  [[ -z $operands && $options != *f* ]] && echo "$tool: missing operand" >&2 && return 1
  for word; do
    case $ended:$word in :--) ended=yes; continue ;; :-?*) continue ;; esac
    [[ $word == -* ]] && word=./$word
    case $tool in
      mkdir)
        if [[ $options != *p* && -e $word ]]; then niubash_only_fail 'File exists'
        elif [[ $options != *p* && ! -d $(dirname "$word") ]]; then niubash_only_fail 'No such file or directory'
        else builtin command mkdir "$word" || status=1
        fi ;;
      *)
        if [[ ! -e $word && ! -L $word ]]; then [[ $options == *f* ]] || niubash_only_fail 'No such file or directory'
        elif [[ $tool == rm && $options != *[rR]* && -d $word && ! -L $word ]]; then niubash_only_fail 'Is a directory'
        elif [[ /${word%/} == */. || /${word%/} == */.. || $word -ef / ]]; then niubash_only_fail 'Invalid argument'
        elif ! builtin command "$tool" "$word"; then status=1
        elif [[ -e $word ]]; then niubash_only_fail 'Directory not empty'
        fi ;;
    esac
  done
  return $status
}

niubash_only_fail() {
  echo "$tool: $word: $1" >&2
  status=1
}
