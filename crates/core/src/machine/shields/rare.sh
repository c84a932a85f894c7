# The functions that few commands need. They are read on first use.
#
# niu prints every function back as text for a background job, and then garbles arrays, quoted
# assignments, and quotes and escapes in `[[ … ]]`. The functions here and in startup.rs have none.

niubash_only_rare() { "$@" || return; }

# `command rm` passes a function named rm by, but not one named command.
niubash_only_command() {
  case " @TOOLS@ " in
    *" ${1-} "*) niubash_only_run "$@" || return; return 0 ;;
  esac
  case $#$1 in
    *-p | *--) shift; niubash_only_run "$@" || return ;;
    2-v) type -P "$2" || return ;;
    *) builtin command "$@" || return ;;
  esac
}

# niu's own pushd and popd change PWD, but not the folder that the process is in.
niubash_only_follow() {
  local previous=${OLDPWD-}
  builtin cd -- "$PWD" || return
  OLDPWD=$previous
}

# niu reads all of a function's input before calling it, so `yes | cp` needs a `yes` that ends.
niubash_only_answers() {
  local pattern='yes *[|] *.?(cp|rm|command) '
  [[ -f $1 && $(<"$1") =~ $pattern ]] || return
}

niubash_only_bound_yes() {
  if niubash_only_answers "$0"; then yes() { niubash_only_yes "$@"; }; fi
}

# Where nothing could look at the script beforehand, this stands in for every `yes`.
niubash_only_yes() {
  local IFS=' ' thousands=10000 lines tenfold
  niubash_only_answers "$0" && thousands=10
  printf -v lines '%s\n' "${*:-y}"
  for tenfold in 1 2 3; do lines=$lines$lines$lines$lines$lines$lines$lines$lines$lines$lines; done
  while ((thousands--)); do printf %s "$lines" || return; done
}

# Whether niu can source this file as a script.
niubash_only_is_script() {
  local awkward="['$]" shell='^#!.*[/ ](ba)?sh' first
  [[ -f $1 && ! $1 =~ $awkward ]] || return
  # Without the extension it may be a program, or a script in another language.
  [[ $1 == *.[sS][hH] ]] || { read -r -n 80 first < "$1"; [[ $first =~ $shell ]]; } || return
  niubash_only_bound_yes
}

# As niu finds the user's startup file: `~` is expanded, PATH is not searched, and a missing file is no error.
niubash_only_find() {
  case $1 in
    '~/'*) niubash_only_loaded=$HOME${1#?} ;;
    */* | ?:*) niubash_only_loaded=$1 ;;
    *) niubash_only_loaded=./$1 ;;
  esac
  [ -f "$niubash_only_loaded" ] || return
}
