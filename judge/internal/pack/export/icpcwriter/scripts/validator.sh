
# The rest adapts the program above to the ICPC protocol. A group's constants are for another validator.
for word; do
	shift
	case $word in
	constants:*) ;;
	*) set -- "$@" "$word" ;;
	esac
done
validator "$@"
[ $? = "$valid" ] && exit 42
exit 43
