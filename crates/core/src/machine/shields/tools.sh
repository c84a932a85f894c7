# niu prints every function back as text for a background job, and garbles escapes in `[[ … ]]` when it does.

# With this set, niu would run `"$BASH" FILE` in its own process, without these functions.
unset THIS_SH

# niu reads all of a function's input before calling it, so a script with `yes | cp` needs a `yes` that ends.
niubash_only_prepare() {
  local pattern='yes *[|] *.?(cp|rm|command) '
  if [[ -f $1 && $(<"$1") =~ $pattern ]]; then
    yes() { printf "${1-y}\n%.0s" {1..10000}; }
  fi
}
[[ $0 != *.sh ]] || niubash_only_prepare "$0"

# Starts a real program. niu would hand it the input of a surrounding `while read` loop, so it gets none unless it asks.
niubash_only_real() {
  local word
  for word; do
    case $word in -[iI]* | -[!-]*[iI]* | --interactive* | /dev/stdin) builtin command env "$@" || return; return 0 ;; esac
  done
  builtin command env "$@" </dev/null || return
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
