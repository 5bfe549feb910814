#pragma once
#include <utility>
#include <vector>
template <int Bug> class LinkCut {
  struct Node { int c[2]={0,0}, p=0; long long v=0, sum=0; bool rev=false; };
  std::vector<Node> t;
  bool top(int x) { return t[t[x].p].c[0]!=x&&t[t[x].p].c[1]!=x; }
  void flip(int x) { if(x) { std::swap(t[x].c[0],t[x].c[1]); t[x].rev^=1; } }
  void push(int x) { if(t[x].rev) { flip(t[x].c[0]); flip(t[x].c[1]); t[x].rev=false; } }
  void pull(int x) { t[x].sum=t[t[x].c[0]].sum+t[t[x].c[1]].sum+t[x].v; }
  void rotate(int x) {
    int y=t[x].p, z=t[y].p, d=t[y].c[1]==x, b=t[x].c[!d];
    if(!top(y)) t[z].c[t[z].c[1]==y]=x;
    t[x].p=z; t[y].c[d]=b; if(b) t[b].p=y;
    t[x].c[!d]=y; t[y].p=x; pull(y); pull(x);
  }
  void pushAll(int x) { if(!top(x)) pushAll(t[x].p); push(x); }
  void splay(int x) {
    if(Bug==1) { if(!top(x)) push(t[x].p); push(x); } else pushAll(x);
    while(!top(x)) { int y=t[x].p; if(!top(y)) rotate((t[y].c[1]==x)==(t[t[y].p].c[1]==y)?y:x); rotate(x); }
  }
  void access(int x) { for(int y=x,last=0;y;last=y,y=t[y].p) { splay(y); t[y].c[1]=last; pull(y); } splay(x); }
  void evert(int x) { access(x); flip(x); }
  int root(int x) { access(x); while(t[x].c[0]) { x=t[x].c[0]; push(x); } splay(x); return x; }
public:
  explicit LinkCut(int n=12): t(n+1) {}
  bool connected(int u,int v) { int a=root(u+1); return a==root(v+1); }
  void link(int u,int v) { if(Bug==2) access(u+1); else evert(u+1); t[u+1].p=v+1; }
  void cut(int u,int v) { evert(++u); access(++v); t[v].c[0]=0; if(Bug!=3) t[u].p=0; pull(v); }
  void set(int u,long long x) { splay(++u); t[u].v=x; pull(u); }
  long long sum(int u,int v) { evert(++u); access(++v); return t[v].sum; }
};
