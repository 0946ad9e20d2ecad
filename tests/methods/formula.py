"""The criterion as slowly and plainly as it can be said."""

from collections import Counter
from functools import cache
from math import factorial, log


@cache
def stirling(n, k):
    if n == k:
        return 1
    return 0 if k == 0 or k > n else k * stirling(n - 1, k) + stirling(n - 1, k - 1)


def ln_b(n, k):
    return log(sum(stirling(n, groups) for groups in range(k + 1)))


def ln_factorial(n):
    return log(factorial(n))


def plain_cost(units, cuts, cluster_of):
    points = [
        (sum(u >= cut for cut in cuts), term) for u, unit in enumerate(units) for term in unit
    ]
    terms = Counter(term for _, term in points)
    sizes = Counter(cluster_of[term] for term in terms)
    totals = Counter(cluster_of[term] for _, term in points)
    n = len(points)
    v = len(terms)
    j = len(sizes)
    cells = (len(cuts) + 1) * j

    prior = ln_b(v, j)
    if j >= 3:
        m = v - max(sizes.values())
        prior = min(prior, log(v) + m * log(v) - ln_factorial(m) + ln_b(m, j - 1))
    cost = log(n) + log(v) + prior + ln_factorial(n + cells - 1) - ln_factorial(cells - 1)
    cost -= sum(map(ln_factorial, Counter((s, cluster_of[term]) for s, term in points).values()))
    cost += sum(map(ln_factorial, Counter(s for s, _ in points).values()))
    cost += sum(ln_factorial(totals[c] + sizes[c] - 1) - ln_factorial(sizes[c] - 1) for c in sizes)
    return cost - sum(map(ln_factorial, terms.values()))
