# Each paragraph is a script. The tests play it in bash and in kubedry, with a stand-in for kubectl.
N=a; kubectl label x || N=b; kubectl delete $N; kubectl fail || N=c; kubectl delete $N

set -e; kubectl fail || { echo no; exit 1; }; kubectl delete x

kubectl label x && exit 0
kubectl delete x

set -euo pipefail; kubectl fail | cat; kubectl delete x

set -u; kubectl delete "$nope"; echo after

set -e; f() { false; echo in; }; f || echo out; if f; then echo yes; fi; f; echo never

set -e; x=$(false; echo a); echo $x; y=$(false); echo never

NS=shop
cat <<EOF | kubectl apply -n ${NS} -f - $(echo x)
name: "${NS}" 'it' \"q\" \$NS \\ \n $(echo "a b") `echo c` $((1 + 2))
  more: $NS$
EOF
echo done

cat <<'END' > a.yaml
a: $b 'c' "d" \
END
cat <<-EOF >> a.yaml
	tabbed
	EOF
cat a.yaml; cat <<EOF
EOF

kubectl patch x -p "$(cat <<EOF
{"a": "(b)", "c": 'd'}
EOF
)"

kubectl apply <<A && kubectl apply <<B
first
A
second
B

kubectl patch x \
  -p '{"a":"it'\''s"}' "{\"b\":1}" $'a\tb\x41' a\ b a#b # comment's end
kubectl patch {"a":1,"b":2} {a..c} {1..3}{x,y} {08..10} {5..1..2} {a} {} -o jsonpath={.items[*].metadata.name}

mkdir -p k8s/deep; touch k8s/b.yaml k8s/a.yaml k8s/.c.yaml k8s/deep/d.yaml
kubectl delete k8s/*.yaml */*/?.yaml "k8s/*" none* k8s/[ab].yaml */
cd k8s; ls; echo x > e; cd ..; cat k8s/e; (cd k8s/deep && ls); ls; cd nope || echo $?

f=dir/web.tar.gz; echo ${f#*/} ${f##*.} ${f%.*} ${f%%.*} ${f/e/E} ${f//./-} ${f:4:3} ${f: -2} ${#f} ${f^^}
e=; echo "${e:-a b}" ${e-x} ${e:+y} ${f:+z} ${nope:=new} $nope "${e:-"q"}"; : ${e:?is empty}; echo never

a=(x 'y z'); a+=(w); echo ${#a[@]} ${a[1]} "${a[*]}" ${a[-1]} ${!a[@]}; kubectl delete "${a[@]}" ${a[@]} "${a[@]:1}"
none=(); kubectl delete "${none[@]}" end

f() { local x=$1; shift; kubectl delete $# "$@" "$*"; return 3; }; x=out; f a 'b c' d; echo $? $x
function g { echo "$1"; }; g one | tr a-z A-Z; set -- p q; for w; do echo $w; done

i=0; while [ $i -lt 5 ]; do i=$((i + 1)); [ $i = 2 ] && continue; [ $i = 4 ] && break; echo $i; done
until (( i-- <= 2 )); do echo $i; done; for a in 1 2; do for b in 1 2; do echo $a$b; continue 2; done; done

case web-1 in db*) echo a ;; web-[0-9] | x) echo b ;& y) echo c ;; *) echo d ;; esac
if false; then echo a; elif [[ web-12 =~ ^web-([0-9]+)$ && a != b ]]; then echo ${BASH_REMATCH[1]}; else echo c; fi

[ a = a -a -z "" ]; echo $?; [ 1 -gt x ]; echo $?; [ = a ]; echo $?; [ ]; echo $?; test -d .; echo $?; [[ a < b ]]; echo $?

IFS=, read -r a b <<< '1,2,3'; echo $a $b; read -ra all <<< ' x  y '; echo ${#all[@]}; printf z | { read c; echo $? $c; }
IFS=:; v=a::b:; kubectl delete $v

kubectl get | tail -n +2 | while read name rest; do kubectl delete $name; last=$name; done; echo "[$last]"
while read -r line; do last=$line; done < <(kubectl get); echo "$last"; cat <(echo a) <(echo b)

alias k=kubectl kd='k delete'
kd x 'y z' | cat
export do="--dry-run=client -o yaml"; k create $do

kubectl fail 2>&1; kubectl fail > out 2>&1; cat out; kubectl fail 2> err; cat err; echo hidden >&2; kubectl fail |& cat
{ echo a; echo b >&2; } &> both; cat both; cat < nope; echo $?

trap 'kubectl delete tmp' EXIT; (exit 4); echo $?; exit 5

echo 'x=1; f() { echo $x; }; return; echo never' > lib.sh; . ./lib.sh; f; eval "y=\$x"; echo $y
export E=1; bash -c 'echo $E-$x-$1' name arg; A=2 bash -c 'echo $A'; env B=3 sh -c 'echo $B'; timeout 5 kubectl label x

kubectl delete x &
wait; echo $((7 / 2)) $((2 ** 3 % 5)) $((1 << 2)) $((3 > 2 ? 4 : 5)); let n=2+3; echo $n

mkdir bin; echo here > bin/data; printf '#!/bin/bash -e\ncd "$(dirname "${BASH_SOURCE[0]}")"; echo $0 $1; cat "$(pwd)/data"; false; echo never' > bin/run.sh
chmod +x bin/run.sh; bin/run.sh a; echo $?; bash bin/run.sh b
