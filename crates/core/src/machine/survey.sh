# Lists niu's PATH and the shells on it. $1 is the separator of PATH, and $2 asks whose `bash` and `sh` are.
# A line that starts with a slash is a statement; any other is a file in the last folder stated.
set +euf
echo
echo /begin
IFS=$1
folders=($PATH)
unset IFS
for folder in "${folders[@]}"; do
  case $folder in /* | ?:[/\\]* | \\\\*) ;; *) continue ;; esac
  echo "/folder $folder"
  (builtin cd -- "$folder" && printf '%s\n' *) 2>/dev/null
done
for name in $(compgen -A function); do echo "/function $name"; done
echo /listed

# Where hard links are impossible, Niubash installs forwarders in these folders.
root=${BASH%[/\\]*}
layout=()
[ -d "$root/winuxcmd" ] && layout=("$root"/{bin,winuxcmd/bin,winuxcmd/usr/bin}/{bash,sh}.exe)
state_if_own() {
  for own in "$BASH" "${layout[@]}"; do
    [ "$2" -ef "$own" ] && echo "/own $1" && return
  done
}
if [ -n "$2" ]; then
  for file in "${layout[@]}" "$root"/{,bin/}{bash,sh}{,.exe}; do state_if_own "$file" "$file"; done
  for name in bash sh; do
    state_if_own $name "$(type -P $name)"
    for folder in /bin /usr/bin "${folders[@]}"; do
      for file in "${folder%[/\\]}/$name"{,.exe}; do state_if_own "$file" "$file"; done
    done
  done
fi
