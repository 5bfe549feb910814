language: c++
