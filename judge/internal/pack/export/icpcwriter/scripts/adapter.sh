
# The rest adapts the programs above to the ICPC protocol:
#   run INPUT ANSWER FEEDBACK/ [gavel:worth=POINTS gavel:credit=RULE] [ARGUMENT...]
# RULE says what an accepted output earns in this case's group:
#   share   its share of the worth       all    the worth, but nothing for a partial score
#   points  the points, with no bound    none   the worth, whatever its score
# With no rule the problem is pass-fail, and a partial score is a judge error.
input=$1 answer=$2 feedback=${3%/} worth=0 rule=
shift 3
for word; do
	shift
	case $word in
	gavel:worth=*) worth=${word#*=} ;;
	gavel:credit=*) rule=${word#*=} ;;
	*) set -- "$@" "$word" ;;
	esac
done
result=$feedback/result.tmp said=$feedback/said.tmp amount= unit=
trap 'rm -f "$result" "$said" "$feedback/spoiled.tmp"' EXIT

fail() {
	printf '%s\n' "$1" | tee -a "$feedback/judgemessage.txt" >&2
	exit 1
}

reject() {
	rm -f "$feedback/score.txt" "$feedback/score_multiplier.txt"
	exit 43
}

# An uncaught error ends with a status that testlib's protocol would read as a wrong answer.
crashed() {
	[ "$status" -gt 0 ] && [ "$status" -lt 42 ] && [ -n "$1" ] && grep -Eq "$1" "$said"
}

# hear_testlib STATUS SCALE CRASH returns only if the output was accepted.
hear_testlib() {
	status=$1
	cat "$said" >>"$feedback/judgemessage.txt"
	if [ "$status" -gt 128 ] || crashed "$3"; then
		fail "the jury's program crashed"
	fi
	read -r first <"$said"
	# The status of a partial result is its number. A rejection that quotes such words earns nothing.
	case $status:$first in
	"1:partially correct (1)"* | [!1]:"partially correct ("* | ??:"partially correct ("* | ???:"partially correct ("*)
		amount=${first#*\(} unit=${2:-percent}
		amount=${amount%%\)*}
		;;
	0:*) return ;;
	[1248]:*) reject ;;
	7:*)
		amount=${first#points } unit=${2:-fraction}
		amount=${amount%%[[:space:]]*}
		;;
	*) fail "the jury's program failed with status $status" ;;
	esac
	check_amount
	awk -v x="$amount" 'BEGIN { exit !(x + 0 > 0) }' || reject
}

# hear_icpc STATUS SCALE is hear_testlib for a program in the ICPC protocol.
hear_icpc() {
	cat "$said" >&2
	[ "$1" = 42 ] || [ "$1" = 43 ] || fail "the jury's program failed with status $1"
	[ "$1" = 42 ] || reject
	[ ! -e "$feedback/nextpass.in" ] || exit 42
	if [ -e "$feedback/score.txt" ] && [ -e "$feedback/score_multiplier.txt" ]; then
		fail "both score.txt and score_multiplier.txt were written"
	elif [ -e "$feedback/score.txt" ]; then
		amount=$(tr -d '[:space:]' <"$feedback/score.txt") unit=${2:-points}
	elif [ -e "$feedback/score_multiplier.txt" ]; then
		amount=$(tr -d '[:space:]' <"$feedback/score_multiplier.txt") unit=fraction
	fi
	rm -f "$feedback/score.txt" "$feedback/score_multiplier.txt"
	[ -z "$unit" ] || check_amount
}

# hear_cms STATUS SCALE is hear_testlib for a checker in the protocol of CMS, whose score is in $printed.
hear_cms() {
	cat "$said" >>"$feedback/judgemessage.txt"
	[ "$1" = 0 ] || fail "the jury's program failed with status $1"
	earlier_amount=$amount earlier_unit=$unit
	amount=$(printf '%s\n' "$printed" | awk 'NR == 1 { sub(/\r$/, ""); $1 = $1; print }') unit=${2:-fraction}
	check_amount
	awk -v x="$amount" 'BEGIN { exit !(x + 0 > 0) }' || reject
	# A full score leaves the interactor's as it is.
	if awk -v x="$amount" -v unit="$unit" 'BEGIN { exit !(unit == "fraction" && x == 1 || unit == "percent" && x == 100) }'; then
		amount=$earlier_amount unit=$earlier_unit
	fi
}

# rejects_by_status ARGUMENT... succeeds if the checker prints no full score for the jury's answer,
# and rejects a spoiled output by its exit status, as one that prints the size of an error does.
rejects_by_status() {
	checker "$input" "$answer" "$answer" "$@" </dev/null 2>/dev/null | grep -Eq '^[[:space:]]*1([.]0*)?[[:space:]]*$' && return 1
	tr 0-9 1-91 <"$result" >"$feedback/spoiled.tmp"
	for spoiled in "$feedback/spoiled.tmp" /dev/null; do
		log=$(checker "$input" "$spoiled" "$answer" "$@" </dev/null 2>&1)
		case $? in
		[1248]) { [ -n "$checker_crash" ] && printf '%s\n' "$log" | grep -Eq "$checker_crash"; } || return 0 ;;
		esac
	done
	return 1
}

# check_acceptance ARGUMENT... fails if a checker that has exited with 0 seems to be written for another protocol.
check_acceptance() {
	read -r first <"$said"
	case $first in
	translate:success* | translate:partial* | translate:wrong*) fail "the checker is written for CMS" ;;
	ok | "ok "*) return ;;
	esac
	[ -n "$checker_protocol_assumed" ] || return
	if printf '%s\n' "$printed" | awk '/^[ \t]*(0+[.]?[0-9]*|[.][0-9]+)[ \t\r]*$/ && $1 < 1 { score = 1 } END { exit !(score && NR == 1) }'; then
		rejects_by_status "$@" || fail "the checker exits with 0 and prints only a score below 1"
	fi
	if { printf '%s\n' "$printed" | awk 'NR == 1'; printf '%s\n' "$first"; } | grep -Eiq '^((wa|wrong|incorrect)[.!]?[[:space:]]*$|wrong answer([^[:alnum:]_]|$))'; then
		fail "the checker exits with 0 and says that the output is wrong"
	fi
}

check_amount() {
	printf '%s\n' "$amount" | grep -Eq '^[+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?$' ||
		fail "the score is not a number from 0 up: $amount"
}

accept() {
	name=score_multiplier.txt
	[ -z "$legacy" ] && [ "$rule" != points ] || name=score.txt
	[ -n "$unit" ] || [ -n "$rule" ] || exit 42
	score=$(awk -v x="${amount:-1}" -v unit="$unit" -v worth="$worth" -v rule="$rule" -v name="$name" 'BEGIN {
		share = unit == "percent" ? x / 100 : unit != "points" ? x + 0 : worth > 0 ? x / worth : 1
		if (rule == "points") {
			printf "%.17g", unit == "points" ? x : share * worth
			exit
		}
		if (share > 1 + 1e-9 && rule != "none" || share < 1 - 1e-9 && rule == "") exit 1
		share = rule == "none" || share > 1 - 1e-9 ? 1 : rule == "all" ? 0 : share
		printf "%.17g", name == "score.txt" ? share * worth : share
	}') || fail "this case cannot be given the score $amount ($unit)"
	# Only the legacy version wants a score on every case.
	if [ -n "$rule" ] && [ "$rule:$legacy" != none: ]; then
		echo "$score" >"$feedback/$name"
	fi
	exit 42
}

pass=1
[ ! -e "$feedback/pass.tmp" ] || read -r pass <"$feedback/pass.tmp"
: >"$result"
if [ -n "$interacts_once" ] && [ "$pass" -gt 1 ]; then
	cat "$input" &
	exec >&-
	cat >"$result"
elif [ "$interactor_protocol" = icpc ]; then
	interactor "$input" "$answer" "$feedback/" "$@" 2>"$said"
	hear_icpc $? "$interactor_scale"
	accept
elif [ "$interactor_protocol" = testlib ]; then
	# The case's arguments are the checker's, if there is one.
	if [ -n "$checker_protocol" ]; then
		interactor "$input" "$result" "$answer" 2>"$said"
	else
		interactor "$input" "$result" "$answer" "$@" 2>"$said"
	fi
	hear_testlib $? "$interactor_scale" "$interactor_crash"
	if [ "$pass" -lt "$passes" ]; then
		echo $((pass + 1)) >"$feedback/pass.tmp"
		mv "$result" "$feedback/nextpass.in"
		exit 42
	fi
else
	cat >"$result"
fi
case $checker_protocol in
icpc)
	checker "$input" "$answer" "$feedback/" "$@" <"$result" >"$said" 2>&1
	hear_icpc $? "$checker_scale"
	;;
testlib)
	printed=$(checker "$input" "$result" "$answer" "$@" </dev/null 2>"$said")
	status=$?
	[ "$status" != 0 ] || check_acceptance "$@"
	[ -s "$said" ] || printf '%s\n' "$printed" >"$said"
	hear_testlib "$status" "$checker_scale" "$checker_crash"
	;;
cms)
	printed=$(checker "$input" "$answer" "$result" "$@" </dev/null 2>"$said")
	hear_cms $? "$checker_scale"
	;;
esac
accept
