#include <algorithm>
#include <iostream>
#include <random>
using namespace std;

typedef unsigned long long ull;
const unsigned MOD = 998244353;
const int MAXN = 1000005;

mt19937 rng(712367);

struct Node {
    int l, r, cnt;
    unsigned pri, val, sum, mul, add;
    bool rev;
} t[MAXN];
int used = 0;

int make(unsigned v) {
    t[++used] = {0, 0, 1, (unsigned)rng(), v, v, 1, 0, false};
    return used;
}

void affine(int x, ull b, ull c) {
    if (!x) return;
    Node &n = t[x];
    n.val = (b * n.val + c) % MOD;
    n.sum = (b * n.sum + c * n.cnt) % MOD;
    n.mul = b * n.mul % MOD;
    n.add = (b * n.add + c) % MOD;
}

void push(int x) {
    Node &n = t[x];
    if (n.rev) {
        swap(n.l, n.r);
        t[n.l].rev ^= 1;
        t[n.r].rev ^= 1;
        n.rev = false;
    }
    if (n.mul != 1 || n.add != 0) {
        affine(n.l, n.mul, n.add);
        affine(n.r, n.mul, n.add);
        n.mul = 1;
        n.add = 0;
    }
}

int update(int x) {
    Node &n = t[x];
    n.cnt = t[n.l].cnt + 1 + t[n.r].cnt;
    n.sum = (t[n.l].sum + n.val + t[n.r].sum) % MOD;
    return x;
}

// the first k elements go to a, the rest to b
void split(int x, int k, int &a, int &b) {
    if (!x) {
        a = b = 0;
        return;
    }
    push(x);
    if (t[t[x].l].cnt >= k) {
        split(t[x].l, k, a, t[x].l);
        b = update(x);
    } else {
        split(t[x].r, k - t[t[x].l].cnt - 1, t[x].r, b);
        a = update(x);
    }
}

int join(int a, int b) {
    if (!a || !b) return a ? a : b;
    if (t[a].pri > t[b].pri) {
        push(a);
        t[a].r = join(t[a].r, b);
        return update(a);
    }
    push(b);
    t[b].l = join(a, t[b].l);
    return update(b);
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q, root = 0;
    cin >> n >> q;
    for (int i = 0; i < n; i++) {
        unsigned v;
        cin >> v;
        root = join(root, make(v));
    }
    while (q--) {
        int type, l, r, a, b, c;
        cin >> type >> l;
        if (type == 0) {
            unsigned v;
            cin >> v;
            split(root, l, a, c);
            root = join(join(a, make(v)), c);
            continue;
        }
        if (type == 1) r = l + 1;
        else cin >> r;
        split(root, l, a, b);
        split(b, r - l, b, c);
        if (type == 1) {
            b = 0;
        } else if (type == 2) {
            t[b].rev ^= 1;
        } else if (type == 3) {
            unsigned mul, add;
            cin >> mul >> add;
            affine(b, mul, add);
        } else {
            cout << t[b].sum << '\n';
        }
        root = join(join(a, b), c);
    }
}
