# niu prints every function back as text for a background job, and then garbles arrays, quoted
# assignments, and quotes and escapes in `[[ … ]]`. The functions in this folder have none.

# With this set, niu would run `"$BASH" FILE` in its own process, without these functions.
unset THIS_SH

# Readies the shell for a script, and says whether niu can source it. niu reads all of a function's input before
# calling it, so `yes | cp` needs a `yes` that ends.
niubash_only_prepare() {
  local pattern='yes *[|] *.?(cp|rm|command) ' awkward="['$]" shell='^#!.*[/ ](ba)?sh' first
  [[ -f $1 && ! $1 =~ $awkward ]] || return
  # Without the extension it may be a program, or a script in another language.
  [[ $1 == *.[sS][hH] ]] || { read -r -n 80 first < "$1"; [[ $first =~ $shell ]]; } || return
  [[ $(<"$1") =~ $pattern ]] && eval 'yes() { printf "${1-y}\n%.0s" {1..10000}; }'
  return 0
}
[[ $0 != *.sh ]] || niubash_only_prepare "$0" || :

# Starts a real program through the `env` built into niu; a real `env` would let Windows expand wildcards again.
# niu would hand it the input of a surrounding `while read` loop, so it gets none unless it asks.
niubash_only_real() {
  local word
  for word; do
    case $word in -[iI]* | -[!-]*[iI]* | --interactive* | /dev/stdin) env "$@" || return; return 0 ;; esac
  done
  env "$@" </dev/null || return
}

# `command rm` passes a function named rm by, but not one named command.
command() {
  case " @NAMES@ " in
    *" ${1-} "*) @RUN@ "$@" || return; return 0 ;;
    *" ${2-} "*)
      case $#$1 in
        *-p | *--) shift; @RUN@ "$@" || return; return 0 ;;
        2-v) type -P "$2" || return; return 0 ;;
      esac ;;
  esac
  builtin command "$@"
}
