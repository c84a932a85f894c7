# niu's own pushd and popd change PWD, but not the folder that the process is in.
niubash_only_follow() {
  local previous=${OLDPWD-}
  builtin cd -- "$PWD" || return
  OLDPWD=$previous
}
pushd() { builtin pushd "$@" && niubash_only_follow || return; }
popd() { builtin popd "$@" && niubash_only_follow || return; }
