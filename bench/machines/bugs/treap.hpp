#pragma once
#include <algorithm>
#include <utility>
#include <vector>
template <int Bug> class Treap {
  struct Node { int l=0, r=0, n=0; unsigned p=0; long long v=0, sum=0, add=0; bool rev=false; };
  std::vector<Node> t{Node{}};
  int root=0; unsigned seed=2463534242u;
  void flip(int x) { if(x) { std::swap(t[x].l,t[x].r); t[x].rev = Bug==1 ? true : !t[x].rev; } }
  void raise(int x,long long d) { if(x) { t[x].v+=d; t[x].sum+=d*t[x].n; t[x].add+=d; } }
  void push(int x) {
    if(t[x].rev) { flip(t[x].l); flip(t[x].r); t[x].rev=false; }
    raise(t[x].l,t[x].add); raise(t[x].r,t[x].add); t[x].add=0;
  }
  void pull(int x) { t[x].n=t[t[x].l].n+t[t[x].r].n+1; t[x].sum=t[t[x].l].sum+t[t[x].r].sum+t[x].v; }
  std::pair<int,int> split(int x,int k) {
    if(!x) return {0,0};
    push(x);
    if(t[t[x].l].n>=k) { auto [a,b]=split(t[x].l,k); t[x].l=b; pull(x); return {a,x}; }
    auto [a,b]=split(t[x].r,k-t[t[x].l].n-1); t[x].r=a; pull(x); return {x,b};
  }
  int merge(int a,int b) {
    if(!a||!b) return a+b;
    if(t[a].p>t[b].p) { push(a); t[a].r=merge(t[a].r,b); pull(a); return a; }
    push(b); t[b].l=merge(a,t[b].l); pull(b); return b;
  }
  template <class F> void on(int l,int r,F f) { auto [ab,c]=split(root,r); auto [a,b]=split(ab,l); f(b); root=merge(merge(a,b),c); }
  std::vector<int> spare;
public:
  int size() const { return t[root].n; }
  void insert(int i,long long v) {
    int x;
    if(spare.empty()) { x=t.size(); t.emplace_back(); } else { x=spare.back(); spare.pop_back(); }
    seed^=seed<<13; seed^=seed>>17; seed^=seed<<5;
    t[x].p=seed; t[x].n=1; t[x].v=t[x].sum=v;
    if(Bug==2 && i==size() && root) { int y=root; std::vector<int> path;  // append shortcut
      while(y && t[y].p>seed) { path.push_back(y); y=t[y].r; }
      t[x].l=y; pull(x);
      if(path.empty()) root=x; else t[path.back()].r=x;
      while(!path.empty()) { int z=path.back(); path.pop_back(); t[z].n++; t[z].sum+=v; }
      return;
    }
    auto [a,b]=split(root,i); root=merge(merge(a,x),b);
  }
  void erase(int i) { on(i,i+1,[&](int& b){ t[b]=Node{}; spare.push_back(b); b=0; }); }
  void reverse(int l,int r) { on(l,r,[&](int& b){ flip(b); }); }
  void add(int l,int r,long long d) { on(l,r,[&](int& b){ raise(b,d); }); }
  long long sum(int l,int r) { long long s=0; on(l,r,[&](int& b){ s=t[b].sum; }); return s; }
  long long get(int i) {
    for(int x=root;;) {
      if(Bug!=3) push(x);
      int k=t[t[x].l].n;
      if(i==k) return t[x].v;
      if(i<k) x=t[x].l; else { i-=k+1; x=t[x].r; }
    }
  }
};
