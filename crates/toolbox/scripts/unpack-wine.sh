# Unpacks Debian 13's Wine 10 into the current folder of an older Debian. Nothing is installed system-wide.
set -euo pipefail
apt=$PWD/apt root=$PWD/root
libraries=$root/usr/lib/x86_64-linux-gnu
mkdir -p "$apt"/{lists/partial,cache/archives/partial,none,debs} "$root"
touch "$apt/status"

# The machine's own mirror.
. /etc/os-release
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $VERSION_CODENAME" | sed -n 1p)
[[ $ID == debian && $mirror ]] || { echo 'apt knows no Debian mirror; install Wine 10 yourself' >&2; exit 1; }
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$apt/sources.list"
private_apt() {
  apt-get -q -o Dir::Etc::sourcelist="$apt/sources.list" -o Dir::Etc::sourceparts="$apt/none" \
    -o Dir::State::lists="$apt/lists" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt/cache" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
cd "$apt/debs"
private_apt download wine64 libwine libz-mingw-w64 libc6 libunwind8 liblzma5 libgcc-s1 libstdc++6 patchelf
for package in *.deb; do dpkg-deb --extract "$package" "$root"; done
cd "$root"
rm -r "$apt"

# Wine needs the newer C library.
loader=$libraries/ld-linux-x86-64.so.2
for program in wine64 wineserver64; do
  "$loader" --library-path "$libraries" usr/bin/patchelf \
    --set-interpreter "$loader" --force-rpath --set-rpath "$libraries" "usr/lib/wine/$program"
done
# Debian's wrapper holds absolute paths.
cp usr/lib/wine/wineserver64 usr/lib/wine/wineserver
# Where wineserver looks for its code pages.
ln -s . usr/share/wine/wine
# The package's install script would mark zlib as one of Wine's own libraries.
zlib=$libraries/wine/x86_64-windows/zlib1.dll
cp --remove-destination usr/x86_64-w64-mingw32/lib/zlib1.dll "$zlib"
{ printf 'Wine builtin DLL'; head -c 16 /dev/zero; } | dd of="$zlib" bs=1 seek=64 conv=notrunc status=none
