set -e
depth() { if [ "$1" -gt 0 ]; then depth $(($1 - 1)); fi; }
read -r wanted
case $wanted in
"try temporary file") echo 42 >"$(mktemp)" ;;
"try here-document") [ "$(wc -c <<<"$(printf '%100000s' x)")" -eq 100001 ] ;;
"try working folder") echo 42 >a && cp -p a b && mv b c && sed -i s/4/5/ c && [ "$(cat c)" = 52 ] ;;
"try own script") echo 'exit 0' >a && chmod +x a && ./a ;;
"try named pipe") mkfifo p && { echo 42 >p & } && [ "$(cat p)" = 42 ] ;;
"try process substitution") diff <(echo 42) <(echo 42) ;;
"try pipeline") [ "$(yes | head -n 3 | sort | uniq | awk '{ print $1 }')" = y ] ;;
"try stopping a child") sleep 5 & kill $! ;;
"try time-out") timeout 5 true ;;
"try locale") word=héllo && [ ${#word} = 5 ] ;;
"try time zone") [ "$(TZ=Asia/Tokyo date -d @0 +%H)" = 09 ] ;;
"try user name") [ -n "$USER" ] && [ -d ~ ] ;;
"try user database") whoami >/dev/null ;;
"try host name") uname -n >/dev/null ;;
"try processor count") [ "$(nproc)" -gt 0 ] ;;
"try deep recursion") depth 500 ;;
"try raising the stack") ulimit -s unlimited ;;
"try /dev/stdin") cat /dev/stdin >/dev/null ;;
"try /dev/stdout") printf '' >/dev/stdout && echo debug >/dev/stderr ;;
"try random numbers") head -c 8 /dev/urandom >/dev/null ;;
"try large output") yes 1234567 | head -n 300000 && exit ;;
*) exit 1 ;;
esac
echo ok
