# Puts Rust's WebAssembly target and Binaryen on the PATH. Read it with `.` at the top of the repository.
# What neither the system nor rustup has comes from conda-forge, into target/check.

wasm=wasm32-unknown-unknown
target=${CARGO_TARGET_DIR:-target}
mkdir -p "$target/check"
target=$(cd "$target" && pwd)

# from_conda_forge FOLDER ADVICE PACKAGE...
from_conda_forge() {
    local prefix=$target/check/$1
    if [ ! -d "$prefix/bin" ] && ! micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:3}"; then
        echo "error: $2, or install micromamba, and run this again" >&2
        exit 1
    fi
    export PATH=$prefix/bin:$PATH
}

if [ ! -d "$(rustc --print sysroot)/lib/rustlib/$wasm" ]; then
    if [ -d "$target/check/rust-wasm/bin" ] || ! rustup target add $wasm; then
        from_conda_forge rust-wasm "add Rust's $wasm target" rust=1.96.0 rust-std-$wasm=1.96.0
    fi
fi

binaryen=$(wasm-opt --version 2>/dev/null | cut -d' ' -f3) || true
if [ "${binaryen:-0}" -lt 121 ]; then
    from_conda_forge binaryen "install Binaryen 121 or later" binaryen=121
fi

# wasm_cargo SUBCOMMAND ARGUMENT...: Cargo on the module's crate, always with the same flags.
wasm_cargo() {
    local flags=(
        -Ctarget-feature=+simd128
        # The runtime gives each fiber a stack of its own.
        -Clink-arg=--export=__stack_pointer
        "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
    )
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        cargo "$1" --locked --package dualchess-web --profile wasm --target $wasm --target-dir "$target/web" "${@:2}"
}
