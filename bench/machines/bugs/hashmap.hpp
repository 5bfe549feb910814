#pragma once
#include <optional>
#include <vector>
template <int Bug> class HashMap {
  enum { Empty, Full, Dead };
  struct Slot { long long k=0, v=0; int s=Empty; };
  std::vector<Slot> t=std::vector<Slot>(8); int live=0, used=0;
  int home(long long k) const { return ((unsigned long long)k*0x9E3779B97F4A7C15ull>>40)&(t.size()-1); }
  int next(int i) const { return (i+1)&(t.size()-1); }
  int slot(long long k) const { for(int i=home(k);t[i].s!=Empty;i=next(i)) if(t[i].s==Full&&t[i].k==k) return i; return -1; }
  void rebuild() {
    auto old=t; t.assign(live*2>=(int)t.size() ? t.size()*2 : t.size(),Slot{});
    for(auto& e:old) if(e.s==Full) {
      int i=home(e.k);
      for(int d=0;t[i].s!=Empty;d++) { if(Bug==3&&d==3) break; i=next(i); }
      t[i]=e;
    }
    used=live;
  }
public:
  int size() const { return live; }
  void put(long long k,long long v) {
    if((used+1)*4>(int)t.size()*3) rebuild();
    int i=home(k), dead=-1;
    for(;t[i].s!=Empty;i=next(i)) {
      if(t[i].s==Dead) { if(dead<0) dead=i; if(Bug==1) break; }
      else if(t[i].k==k) { t[i].v=v; return; }
    }
    if(dead>=0) i=dead; else used++;
    t[i]={k,v,Full}; live++;
  }
  bool erase(long long k) {
    int i=slot(k); if(i<0) return false;
    bool last = Bug==2 ? i+1==(int)t.size()||t[i+1].s==Empty : t[next(i)].s==Empty;
    if(last) { t[i].s=Empty; used--; } else t[i].s=Dead;
    live--; return true;
  }
  std::optional<long long> get(long long k) const { int i=slot(k); if(i<0) return std::nullopt; return t[i].v; }
};
