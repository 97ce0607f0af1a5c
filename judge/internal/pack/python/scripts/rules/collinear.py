def check_no_three_collinear(points, limit):
    """Compares the slopes from each point to the earlier ones. The points must be distinct."""
    need(len(points) <= limit, "there are too many points to check that no three are collinear")
    for i, (x0, y0) in enumerate(points):
        earlier = points[:i]
        # Dividing two integers rounds correctly, so equal slopes give equal floats.
        if len({(y - y0) / (x - x0) if x != x0 else None for x, y in earlier}) < i:
            exact = {reduced_slope(x - x0, y - y0) for x, y in earlier}
            need(len(exact) == i, "three points are collinear")


def reduced_slope(dx, dy):
    divisor = math.gcd(dx, dy) if (dx, dy) > (0, 0) else -math.gcd(dx, dy)
    return dx // divisor, dy // divisor
