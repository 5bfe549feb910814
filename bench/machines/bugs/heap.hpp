#pragma once
#include <utility>
#include <vector>
template <int Bug> class IndexedHeap {
  std::vector<std::pair<long long,int>> h; std::vector<int> pos=std::vector<int>(64,-1);
  void swp(int a,int b) { std::swap(h[a],h[b]); pos[h[a].second]=a; pos[h[b].second]=b; }
  void up(int i) { while(i&&h[i]<h[(i-1)/2]) { swp(i,(i-1)/2); i=(i-1)/2; } }
  void down(int i) {
    for(int c;(c=2*i+1)<size();i=c) {
      if(c+1<size()-(Bug==2) && h[c+1]<h[c]) c++;
      if(!(h[c]<h[i])) break;
      swp(i,c);
    }
  }
public:
  int size() const { return h.size(); }
  bool contains(int id) const { return pos[id]>=0; }
  void push(int id,long long key) { pos[id]=size(); h.push_back({key,id}); up(size()-1); }
  void update(int id,long long key) { h[pos[id]].first=key; up(pos[id]); down(pos[id]); }
  void erase(int id) {
    int i=pos[id];
    if(Bug==3) { pos[id]=-1; h[i]=h.back(); pos[h[i].second]=i; } else { swp(i,size()-1); pos[id]=-1; }
    h.pop_back();
    if(i<size()) { if(Bug!=1) up(i); down(i); }
  }
  int pop() { int id=h[0].second; erase(id); return id; }
};
