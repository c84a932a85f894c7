# The scratch project in which every compared command runs.
mkdir -p src/util docs empty 'my dir'
printf 'alpha\nbeta\ngamma\n' > a.txt
printf 'beta\ndelta\nAlpha\nbeta\n' > b.txt
printf 'one\r\ntwo\r\n' > crlf.txt
printf 'no newline' > bare.txt
printf '你好，世界\n第二行\n' > 中文.txt
printf '\xc4\xe3\xba\xc3\nok\n' > gbk.txt
printf '\x00\x01\x11\x17\x1f\xff\xfe\n\x00' > blob.bin
printf 'name,age\nann,31\nbob,27\ncy,45\n' > people.csv
printf '{"name": "demo", "version": "1.2.3"}\n' > package.json
printf 'fn main() {\n    // TODO: greet\n    println!("it'\''s {}", 1);\n}\n' > src/main.rs
printf 'def add(a, b):\n\treturn a + b  # TODO\n' > src/util/calc.py
printf '# Title\n\nSee `code` and $HOME.\n' > docs/readme.md
printf 'spaced\n' > 'my dir/my file.txt'
printf 'KEY=value\nOTHER="two words"\n' > .env
printf 'dollar\n' > '$x.txt'
printf 'dash\n' > ./-f
printf 'echo "ran $# $1"\n' > run.sh
printf 'rm "$@"\n' > remove.sh
chmod +x run.sh remove.sh
seq 1 200 > numbers.txt
touch -d '2020-01-02 03:04:05' a.txt
