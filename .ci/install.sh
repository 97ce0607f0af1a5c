# Installs the toolchains and tools that are missing.

lint_version=2.12.2

missing=()
while read -r program package; do
	command -v "$program" >/dev/null || missing+=("$package")
done <<'LIST'
gcc gcc
g++ g++
make make
javac default-jdk-headless
node nodejs
python3 python3
pypy3 pypy3
kotlinc kotlin
rustc rustc
zsh zsh
fish fish
chromium chromium
groff groff-base
git git
ps procps
setpriv util-linux
qemu-system-x86_64 qemu-system-x86
cpio cpio
LIST
# A busybox on PATH may be the dynamically linked one, which cannot start a VM.
[ "$(dpkg-query -Wf '${db:Status-Status}' busybox-static 2>/dev/null)" = installed ] || missing+=(busybox-static)

if [ ${#missing[@]} -gt 0 ]; then
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# conda-forge's build comes in seconds, where compiling the linter takes minutes.
# It does not print its version, so its folder's name says that.
linter=$GAVEL_TOOLS/golangci-lint-$lint_version
if [ "$(golangci-lint version --short 2>/dev/null)" != "$lint_version" ]; then
	[ -x "$linter/bin/golangci-lint" ] ||
		{ command -v micromamba >/dev/null && micromamba create -q -y -p "$linter" --override-channels -c conda-forge --no-deps "golangci-lint=$lint_version"; } ||
		GOBIN=$linter/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$lint_version"
	ln -sf "$linter/bin/golangci-lint" "$GAVEL_TOOLS/bin/"
fi
