#pragma once
#include <algorithm>
#include <vector>
template <int Bug> class SegTree {
  struct Node { long long mx=0, add=0, val=0; bool set=false; };
  int n; std::vector<Node> t;
  void put(int x,long long v) { t[x].mx=t[x].val=v; t[x].set=true; if(Bug!=1) t[x].add=0; }
  void inc(int x,long long d) { t[x].mx+=d; t[x].add+=d; }
  void push(int x) {
    if(Bug==2 ? t[x].val!=0 : t[x].set) { put(2*x,t[x].val); put(2*x+1,t[x].val); }
    inc(2*x,t[x].add); inc(2*x+1,t[x].add); t[x].add=t[x].val=0; t[x].set=false;
  }
  template <class F> void go(int x,int a,int b,int l,int r,F f) {
    if(r<=a||b<=l) return;
    if(l<=a&&b<=r) return f(x);
    push(x); int m=(a+b)/2; go(2*x,a,m,l,r,f); go(2*x+1,m,b,l,r,f);
    t[x].mx=std::max(t[2*x].mx,t[2*x+1].mx);
  }
  int find(int x,int a,int b,int l,long long v) {
    if(b<=l||t[x].mx<v) return -1;
    if(b-a==1) return a;
    push(x); int m=(a+b)/2;
    if(Bug==3 && l<m && t[2*x].mx>=v) return find(2*x,a,m,l,v);
    int p=find(2*x,a,m,l,v); return p>=0 ? p : find(2*x+1,m,b,l,v);
  }
public:
  explicit SegTree(int size=40): n(size), t(4*size) {}
  void assign(int l,int r,long long v) { go(1,0,n,l,r,[&](int x){ put(x,v); }); }
  void add(int l,int r,long long d) { go(1,0,n,l,r,[&](int x){ inc(x,d); }); }
  long long max(int l,int r) { long long s=-(1LL<<62); go(1,0,n,l,r,[&](int x){ s=std::max(s,t[x].mx); }); return s; }
  int first(int l,long long v) { return find(1,0,n,l,v); }
};
