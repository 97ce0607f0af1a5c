def in_domain(x, parts, congruences, prime):
    """Tells whether x is in one of the ranges, leaves each remainder, and is a prime if it must be."""
    for low, high in parts:
        if low <= x <= high:
            break
    else:
        return False
    for step, remainder in congruences:
        if (x - remainder) % step:
            return False
    return not prime or is_prime(x)


def fills_domain(values, parts, congruences, prime):
    """Tells whether every number of a domain is among the values."""
    values = set(values)
    for low, high in parts:
        if prime:
            low, high = max(low, 2), min(high, (1 << 64) - 1)
        first, stride = low, 1
        for step, remainder in congruences:
            # Joins one more congruence to those so far, by the Chinese remainder theorem.
            common = math.gcd(stride, step)
            if (remainder - first) % step % common:
                high = low - 1
                break
            period = abs(step) // common
            first += (remainder - first) // common * pow(stride // common, -1, period) % period * stride
            stride *= period
        if prime and math.gcd(first, stride) > 1:
            high = min(high, math.gcd(first, stride))
        for x in range(first, high + 1, stride):
            if x not in values and (not prime or is_prime(x)):
                return False
    return True
