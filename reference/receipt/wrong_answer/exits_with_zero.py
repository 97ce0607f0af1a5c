# Wrong: reports a missing file, and then exits with status 0.
import sys

if len(sys.argv) != 3:
    print("usage: receipt ORDER RECEIPT")
    sys.exit(2)
try:
    with open(sys.argv[1]) as order:
        lines = order.readlines()
except OSError:
    print("cannot open", sys.argv[1])
    sys.exit()

total = 0
with open(sys.argv[2], "w") as receipt:
    for line in lines:
        name, count, price = line.split(",")
        cost = int(count) * int(price)
        print(f"{name}: {cost / 100:.2f}", file=receipt)
        total += cost
print(f"total: {total / 100:.2f}")
