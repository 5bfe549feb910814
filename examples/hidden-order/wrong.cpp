// Binary insertion with a model-written bug: the search may skip a place.
#include <iostream>
#include <vector>
using namespace std;

bool lighter(int i, int j) {
  cout << "? " << i << ' ' << j << endl;
  char reply;
  cin >> reply;
  return reply == '<';
}

int main() {
  int n;
  cin >> n;
  vector<int> order;
  for (int i = 1; i <= n; ++i) {
    int low = 0, high = order.size();
    while (low < high) {
      int middle = (low + high) / 2;
      if (lighter(order[middle], i)) low = middle + 1;
      else high = middle - (high - low > 2);
    }
    order.insert(order.begin() + low, i);
  }
  cout << '!';
  for (int i : order) cout << ' ' << i;
  cout << endl;
}
