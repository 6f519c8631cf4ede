# Each paragraph is a script. The tests play it in bash and in kubedry, with a stand-in for kubectl.
echo -n a; echo -e 'b\tc\n\0101'; echo '\n' -n; printf '%s=%d\n' a 1 b 2; printf '%-5s|%5s|%03d|%.2s|%%|%b\n' a b 7 xyz 'p\nq'

echo secret | base64; echo -n secret | base64 | base64 -d; seq 40 | base64; seq 40 | base64 -w0; echo YQ== | base64 --decode

kubectl get | grep -i running; kubectl get | grep -vc web; kubectl get | grep -n -A1 db; kubectl get | grep -o 'web-[a-z]'
kubectl get | grep -w 0; kubectl get | grep 'db\|-a'; kubectl get | grep -E '^(db|NAME)'; kubectl get | grep -q none; echo $?
seq 12 | grep -B1 -e 3 -e 9; seq 20 | grep -m2 -C1 1; seq 3 > a; seq 2 > b; grep 2 a b; grep -x 1 nope; echo $?; echo 'a+(b)' | grep 'a+(b)'

kubectl get | sed -e 's/web-\(.\)/\1:&/' -e '/db/d'; seq 6 | sed -n '2,4p;$p'; seq 6 | sed '/2/,+1d'; seq 6 | sed '/2/,/4/!d'
echo a/b/c | sed -E 's#([a-z])/#\1\n#2'; printf 'a\nb' | sed 's/$/$/'; echo aaa | sed 's/a/b/2g'; seq 5 | sed 2q
echo 'image: x' > f; sed -i.bak 's|x|y/z|' f; cat f f.bak; seq 3 | sed '0,/[0-9]/s/[0-9]/x/'

kubectl get | awk '{print $1, $NF}'; kubectl get | awk 'NR>1 && $4>3 {print $1 ":" $3}'; kubectl get | awk '/db/'
kubectl get | awk '$3 != "Running" || $1 ~ /-a$/ {print $(NF-1)}'; echo a/b | awk -F/ '{ print $2; }'
kubectl get | awk '{if ($3=="Pending") print $1}'

kubectl get | cut -d' ' -f1; echo a:b:c | cut -d: -f1,3-; echo abcdef | cut -c-2,4; kubectl get | tr -s ' ' | cut -d' ' -f3
echo 'a b' | tr ' ' '\n'; echo aXb | tr '[:upper:]' '[:lower:]'; echo '"a"' | tr -d '"\n'; echo a-1 | tr -cd 'a-z'

kubectl get | sort; kubectl get | sort -k4 -n; kubectl get | sort -k3,3 -k1r; printf 'b\na\nb' | sort -u; printf 'a:2\nb:10\n' | sort -t: -k2nr
printf 'a\na\nb\n' | uniq -c; printf 'a\na\nb\n' | uniq -d; seq 20 | head -3; seq 20 | tail -n 2; seq 4 | head -n -1; echo abc | head -c 2

kubectl get | wc -l; kubectl get | wc; kubectl get > t; wc -w t; wc t; wc -c < t; seq 2 2 7; seq 3 1

seq 5 | xargs -n2 kubectl delete; seq 2 | xargs -I{} kubectl label x{} a={}; echo "'a b' c" | xargs -n1; true | xargs kubectl delete
true | xargs -r kubectl delete; echo a | xargs kubectl fail; echo $?; echo a | xargs -I % sh -c 'kubectl delete %'

echo a | tee x y; echo b | tee -a x > /dev/null; cat x y nope; echo $?; mkdir d; mkdir d; echo $?; cp x d; mv y d/z; ls d; rm d; echo $?
rm -r d x; ls; rm -f nope; echo $?; basename a/b.yaml .yaml; dirname a/b.yaml

echo '{"a":{"x":1,"y":"p","z":[1,2],"w":null},"items":[{"n":"b","v":4},{"n":"a","v":2}]}' > j
jq . j; jq -r '.items[] | select(.v > 2) | .n' j; jq -c 'del(.a.x, .a.nope, .b.c)' j; jq -c '.a.z = [] | .a.q = 1' j
jq -r '.items | sort_by(.n) | map("\(.n)=\(.v / 2 | floor)") | join(",")' j; jq -r '.items[] | [.n, .v] | @tsv' j; jq -e .a.w j; echo $?
jq -r --arg n a '.items[] | select(.n | test($n)) | .n | @base64 | ., @base64d' j; jq -c '.a | keys, length, (to_entries | .[0])' j
jq -c 'del(.a.z[] | select(. == 1)) | .a.z -= [5] | .a.z' j; jq -cS '.a | with_entries(select(.value))' j; jq -n '{a: (4 / 2)}'
