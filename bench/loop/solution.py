# A contestant's solution to `array`, for small inputs.
n, q = map(int, input().split())
a = list(range(1, n + 1))
for _ in range(q):
    kind, first, *rest = map(int, input().split())
    if kind > 2:
        print(a[first - 1] if kind == 3 else a.index(first) + 1)
        continue
    part = a[first - 1:rest[0]]
    print(min(part), max(part), sum(part))
    cut = -rest[-1] % len(part)
    a[first - 1:rest[0]] = part[::-1] if kind == 1 else part[cut:] + part[:cut]
print(*a)
